"""Sentences that nothing says any more. Stored replays still hold their codes."""

from webviz.engine.messages import N_

_SYMPTOMS = {
    "count": N_("The snake moves rightly, but the seconds are miscounted."),
    "through_wall": N_("At second {second} the head leaves the board, and that is not noticed."),
    "through_body": N_("At second {second} the head enters the body, and that is not noticed."),
    "through_tail": N_(
        "At second {second} the head hits the tail, which is still there, unnoticed."
    ),
    "start_unmarked": N_(
        "At second {second} the head hits the starting cell, which was never marked as body."
    ),
    "body_unmarked": N_("At second {second} the head hits a cell of the body that is not marked."),
    "stale_mark": N_("At second {second} it dies on a cell that is free but still marked as body."),
} | dict.fromkeys(
    ("stops_after_turn", "stops_at_once", "stops_at_edge", "stops_early"),
    N_("At second {second} the way is free, but your program ends the game."),
)

_TURNS = N_("Line {line} changes the direction.")
_SETS_UP = N_("Line {line} sets up the start.")
_READS = N_("Line {line} reads the input.")
_ROLES = {
    "last": N_("Line {line} is where it stops."),
    "last_test": N_("Line {line} is one of the last tests before it answers."),
    "setter": N_("Line {line} set a value that is used there."),
    "guard": N_("Line {line} let it get there."),
    "wall_test": N_("Line {line} checks the walls."),
    "body_test": N_("Line {line} checks for the body."),
    "apple_test": N_("Line {line} checks for an apple."),
    "turn_test": N_("Line {line} decides when to turn."),
    "side_test": N_("Line {line} tells left from right."),
    "turn": _TURNS,
    "turn_taken": N_("Line {line} moves on to the next turn."),
    "table": N_("Line {line} lists the directions."),
    "move": N_("Line {line} moves the head."),
    "head_kept": N_("Line {line} keeps a position for the next second."),
    "push": N_("Line {line} adds the head to the body."),
    "pop": N_("Line {line} takes the tail off."),
    "queue_read": N_("Line {line} reads the body."),
    "mark": N_("Line {line} marks a cell."),
    "clear": N_("Line {line} clears a cell."),
    "eat": N_("Line {line} removes the apple."),
    "count": N_("Line {line} counts the seconds."),
    "count_start": N_("Line {line} starts the count."),
    "print": N_("Line {line} gives the answer."),
    "loop": N_("Line {line} decides whether the game goes on."),
    "skip": N_("Line {line} skips the rest of a second."),
    "empty": N_("Line {line} does nothing."),
    "queue_start": N_("Line {line} makes the first body."),
    "start_mark": _SETS_UP,
    "start": _SETS_UP,
    "turn_start": _SETS_UP,
    "first_heading": N_("Line {line} sets the first direction."),
    "board_made": N_("Line {line} makes the board."),
    "wall_placed": N_("Line {line} marks the walls."),
    "odd": N_("Line {line} is unlike what a right program has there."),
    "apple_placed": N_("Line {line} places the apples."),
    "input_read": _READS,
    "turn_read": _READS,
}
RETIRED = _SYMPTOMS | {f"line_{role}": sentence for role, sentence in _ROLES.items()}
