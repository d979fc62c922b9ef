"""An error reply. Each fact in its sentence is also a field."""

from .reply_fields import Reply, array, integer, integers, points, text
from .rules import KeepOptionSchema


class FieldErrorSchema(Reply):
    pointer = text("A JSON pointer into the body, or the name of a parameter after a slash.")
    code = text(examples=["required", "unknown_field", "wrong_type", "out_of_range"])
    detail = text()
    value = text("What a spreadsheet's cell holds.", required=False)


class ProblemSchema(Reply):
    type = text("Always `about:blank`: `code` tells problems apart.")
    title = text()
    status = integer()
    code = text("Stable. More may be added.", examples=["keep_does_not_score", "stale_version"])
    detail = text("A sentence that a player can act on.")
    errors = array(FieldErrorSchema, required=False)
    expected = integer("The number of dice to roll.", required=False)
    got = integer("The number of dice given.", required=False)
    dice = integers("The dice at fault.", required=False)
    roll = integers("The roll that a keep is taken from.", required=False)
    keep_options = array(KeepOptionSchema, required=False)
    minimum = integer("Points to bank, or players.", required=False)
    maximum = integer("Players.", required=False)
    points = points("What the turn has gathered.", required=False)
    name = text("The name that is taken.", required=False)
    game = text("The game at which both names sat.", required=False)
    instead = text("Of a deleted game: another of that evening, to open instead.", required=False)
    rule = text("The rule that there are no chances under.", required=False)
    current_player = integer(required=False)
    current_version = integer(required=False)
    version = integer("The entry at fault.", required=False)
    turn = integer("The turn of that entry.", required=False)
    round = integer("The round of that entry.", required=False)
    player = integer("The player of that entry.", required=False)
    turns_dropped = integer("The finished turns that `drop_later` would drop.", required=False)
    index = integer("The move at fault, from 0.", required=False)
    cause = text("The code that the entry would be refused with.", required=False)
    limit = integer("The limit that was passed.", required=False)
    retry_after = integer("In seconds.", required=False)
