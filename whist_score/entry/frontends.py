"""What sets the front ends apart."""

from whist_score.entry.action_table import ACTIONS
from whist_score.entry.session import Frontend
from whist_score.errors import WayOut
from whist_score.i18n import _
from whist_score.text import own_word


def _ways_out(sentence: str) -> dict[WayOut, str]:
    said = {way: list[str]() for way in WayOut}
    for each in ACTIONS.values():
        word = own_word(each.word)
        for way in each.gets_past:
            facts = {"key": each.key or word, "word": word, "topic": each.topic.value}
            said[way].append(sentence.format(does=each.does, **facts))
    return {way: " ".join(sentences) for way, sentences in said.items()}


SCREEN = Frontend(
    True,
    _ways_out(_("Press {key}: {does}.")),
    _("NOT SAVED. Enter tries again. {reason}"),
    _("Not saved: it does not add up. Change another box, or ! keeps it, marked."),
)
PLAIN = SCREEN._replace(shows_sheet=False, ways_out=_ways_out(_("Type {word}: {does}.")))
PHONE = Frontend(
    True,
    _ways_out(_("In the keeper's menu, under {topic}: {does}.")),
    _("NOT SAVED. The scorekeeper's computer says why. Then tap again."),
    _("Not saved: it does not add up."),
    is_remote=True,
)
