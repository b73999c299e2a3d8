"""Random Java expressions that compile, over a variable of each primitive type."""

VARIABLES = (
    "int i = 7, j = -2147483648; long l = 1L << 40; char c = 'D'; byte b = -3; short s = 300; "
    "double d = -2.5; boolean z = true; Integer box = 1000; int[] a = {1, -5, 0};"
)
WHOLE = ("i", "j", "l", "c", "b", "s", "box", "0", "-1", "4", "2147483647", "'0'", "33L")
PLACES = ("i", "l", "c", "b", "s", "a[1]")


def whole(random, depth):
    if not depth:
        return random.choice(WHOLE)
    one, other, place = whole(random, depth - 1), whole(random, depth - 1), random.choice(PLACES)
    kind = random.choice(("int", "long", "char", "byte", "short"))
    operator = random.choice(
        ["+", "-", "*", "/", "%", "<<", ">>", ">>>", "&", "|", "^", "+", "-", "*"]
    )
    forms = (
        *[f"({one} {operator} {other})"] * 4,
        f"({random.choice('-~+')} {one})",
        f"(({kind}) +{number(random, depth - 1)})",
        f"({truth(random, depth - 1)} ? {one} : {other})",
        f"({place} {operator}= {one})",
        random.choice((f"({place}++)", f"(--{place})")),
        f"a[(int) +{one} % 3]",
        f"Math.{random.choice(('max', 'min'))}({one}, {other})",
    )
    return random.choice(forms)


def number(random, depth):
    if random.random() < 0.6:
        return whole(random, depth)
    return f"({whole(random, depth)} {random.choice('+-*/%')} {random.choice(('d', '0.0', '3.0'))})"


def truth(random, depth):
    comparison = random.choice(("<", "<=", ">", "==", "!="))
    compared = f"(+{number(random, depth)} {comparison} {number(random, 0)})"
    return random.choice((compared, f"(!z {random.choice(('&&', '||', '^', '&'))} {compared})"))


def shown(random):
    """A double is cast, since JDKs before 19 print some with a digit more than is needed."""
    forms = (whole(random, 3), truth(random, 2), f"(long) ({number(random, 2)} * 8)")
    return random.choice(
        (*forms, f'{whole(random, 1)} + {whole(random, 1)} + "" + {whole(random, 1)}')
    )


def program(name, random, count):
    methods = (
        f'static void case{n}() {{ {VARIABLES} try {{ System.out.print("" + ({shown(random)})); }} '
        "catch (RuntimeException e) { System.out.print(e); } "
        'System.out.println(" " + i + " " + l + " " + (int) c + " " + b + " " + s + " " + a[1]); }'
        for n in range(count)
    )
    calls = " ".join(f"case{n}();" for n in range(count))
    main = f"public static void main(String[] args) {{ {calls} }}"
    return "\n".join([f"class {name} {{", *methods, main, "}"])
