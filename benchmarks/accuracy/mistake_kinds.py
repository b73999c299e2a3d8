"""For each known mistake, and each symptom that names a cause, the kinds that it can truly be."""

KINDS = {
    "start-not-marked": {"start-cell"},
    "apple-not-removed": {"apple-stays"},
    "negative-modulo": {"directions"},
    "turn-skipped-on-apple": {"turn-skipped"},
    "tail-from-neighbours": {"tail-tracking"},
    "tail-moves-first": {"tail-timing"},
    "no-body-check": {"no-body", "not-written"},
    "tail-never-freed": {"tail-tracking", "growth"},
    "row-column-swapped": {"apple-coordinates"},
    "apples-off-by-one": {"apple-coordinates"},
    "never-grows": {"growth", "no-body", "not-written", "equality"},  # no apple is ever matched
    "stops-after-last-turn": {"cut-short"},
    "dummy-turn-too-early": {"cut-short"},
    "wall-too-far": {"wall-bound"},
    "wall-too-near": {"wall-bound"},
    "tail-follows-heading": {"tail-tracking"},
    "times-as-durations": {"turn-time"},
    "turn-before-move": {"turn-time"},
    "turn-one-late": {"turn-time"},
    "left-right-swapped": {"directions"},
    "last-second-not-counted": {"count"},
}
CAUSES = {
    "start_not_marked": {"start-cell"},
    "clash_of_order": {"directions", "apple-coordinates"},
    "clash_of_origin": {"start-cell", "apple-coordinates"},
}
