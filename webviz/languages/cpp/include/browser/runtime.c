// What WebAssembly's C library lacks, and a sanitizer's report in the words that GCC's uses.
#include <stdio.h>

// There is no shell, and the judge's has no "pause" or "cls".
int system(const char *command) { return 127; }

struct type { unsigned short kind, width; char name[1]; };
struct finding { const char *file; unsigned line, column; struct type *array, *index; };

void __ubsan_handle_out_of_bounds(struct finding *at, long index) {
    if (!at->column) return;
    if (at->index->width >> 1 > 5) index = *(long long *)index;  // a wide value comes by address
    fprintf(stderr, "solution:%u:%u: runtime error: index %ld out of bounds for type %s\n",
            at->line, at->column, index, at->array->name);
    at->column = 0;
}

void __webviz_misuse(const char *message) {
    static int told;
    if (!told++) fprintf(stderr, "%s\n", message);
}
