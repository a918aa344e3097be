"""What the headings of a score sheet mean, in English and Portuguese."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from whist_score.errors import InvalidInput
from whist_score.exchange.settings import BID_FIRST, TRICKS_FIRST
from whist_score.i18n import _
from whist_score.text import folded, quoted, suggestion, unaccented, words

# The headings of our own exports, in the user's language.
OURS = {
    "game": _("Game"),
    "date": _("Date"),
    "title": _("Title"),
    "round": _("Round"),
    "cards": _("Cards"),
    "dealer": _("Dealer"),
    "trump": _("Trump"),
    "player": _("Player"),
    "bid": _("Bid"),
    "tricks": _("Tricks"),
    "points": _("Points"),
    "total": _("Total"),
    "note": _("Note"),
}
ROW_LABELS = {"adjust": _("Adjustment"), "start": _("Start"), "total": _("Total")}
ROLES = (*OURS, "seat")
SCORES = ("points", "total")
PAIRS = (BID_FIRST, TRICKS_FIRST)

# Those after the bar count only where no column has a surer heading for the same role.
_PHRASES = {
    "game": "game,game id,match,match id,jogo,partida|session,night,table,sessao,noite,mesa",
    "date": "date,game date,played,played on,data,data jogo|day,when,timestamp,dia,quando",
    "title": "title,titulo|",
    "round": "round,rounds,rnd,rd,round id,rodada,rodadas,ronda,rod|deal,r,jogada,volta",
    "hand": "hand,hands,mao,maos|",
    "cards": "cards,card,hand size,cards dealt,cards hand,cards each,cards player,cards round,"
    "cartas,carta,cartas mao,cartas jogador,tamanho mao|size,dealt,tricks available",
    "dealer": "dealer,dealt by,deals,is dealer,carteador,dador,distribuidor,quem deu,deu|quem",
    "trump": "trump,trumps,trump suit,trunfo,trunfos|suit,naipe",
    "player": "player,players,name,player name,jogador,jogadora,jogadores,nome,nome jogador"
    "|who,person,participante,pessoa",
    "seat": "seat,lugar,assento|",
    "bid": "bid,bids,bet,bets,call,calls,called,contract,predicted,prediction,guess,declared,"
    "estimate,promised,forecast,tricks bid,tricks called,tricks predicted,bid tricks,aposta,"
    "apostas,apostou,apostado,apostadas,pedido,pedidos,pedida,pedidas,pediu,palpite,palpites,"
    "previsao,previstas,lance,prometidas,declaradas,contrato,vazas apostadas,vazas pedidas,"
    "vazas previstas|said,wanted,target,b,a,ap",
    "tricks": "tricks,trick,won,got,taken,took,actual,tricks won,tricks taken,tricks made,"
    "actual tricks,won tricks,vazas,vaza,vasas,feitas,feita,feito,feitos,fez,ganhas,ganhou,"
    "levou,obtidas,realizadas,vazas feitas,vazas ganhas"
    "|made,wins,result,resultado,t,w,v",
    "points": "points,point,pts,score,scores,round score,round points,score round,points round,"
    "pontos,pontuacao,pontos rodada,pontos ronda,pontuacao rodada,pont,ptos,pt,placar,saldo|p,s",
    "total": "total,totals,running total,running,running score,total score,total points,"
    "cumulative,cumulative score,cum,acumulado,acumulada,total pontos,pontuacao total,"
    "subtotal,score so far,pontos acumulados,total acumulado|",
    "other": "time,duration,hora,horario,duracao|",
    "note": "note,notes,why,reason,comment,nota,notas,motivo,obs,observacoes|",
}
_LABELS = {
    "total": "total,totals,sum,final,final score,final total,total score,total points,subtotal,"
    "grand total,score,points,totais,soma,total final,total geral,pontuacao final,pontuacao,pontos",
    "adjust": "adjustment,adjustments,adjust,bonus,bonuses,ajuste,ajustes",
    "penalty": "penalty,penalties,revoke,penalidade,penalidades,penalizacao,multa,castigo,renuncia",
    "start": "start,starting score,inicio,pontuacao inicial",
}
_FILLERS = frozenset(
    words("no n o nr num number numero qtd quantidade of de da das do dos na in the per por")
)
_FILLERS_IN_NAMES = ("O", "N", "Na", "Per", "PER")  # As in "Bid O'Neil".
_NOT_NAMES = frozenset(
    words(
        "total totals totais sum soma all todos average avg media check diff diferenca "
        "forbidden proibida remaining over under bonus table mesa first last highest primeira "
        "ultima maior rank place made misses posicao lugar classificacao acertos erros"
    )
)
_UPPER = "A-ZÀ-ÖØ-Þ"
# A word also ends where a capital follows a small letter, as in "tricksWon".
_WORD = re.compile(rf"[{_UPPER}]+(?![^\W\d_{_UPPER}])|[^\W\d_][^\W\d_{_UPPER}]*|\d+")
_AROUND_A_NAME = re.compile(r"^[\s_:.,/|–-]*(?:(?:de|da|do|of|by) )?|(?:['’]s)?[\s_:,/|–-]*$")


class Heading(NamedTuple):
    role: str
    sure: bool = True
    name: str = ""  # The player, in a heading such as "Ana bid".


def _key(text: str) -> str:
    found = map(folded, _WORD.findall(unaccented(text)))
    return " ".join(word for word in found if word not in _FILLERS)


_KNOWN = {
    phrase: Heading(role, sure=not doubtful)
    for role, phrases in _PHRASES.items()
    for doubtful, group in enumerate(phrases.split("|"))
    for phrase in filter(None, group.split(","))
} | {_key(heading): Heading(role) for role, heading in OURS.items()}
_KINDS = {phrase: kind for kind, phrases in _LABELS.items() for phrase in phrases.split(",")} | {
    _key(label): kind for kind, label in ROW_LABELS.items()
}


class Vocabulary:
    """The usual headings, with those that the user has named in their place."""

    def __init__(self, columns: Mapping[str, str]) -> None:
        self._known = {key: each for key, each in _KNOWN.items() if each.role not in columns}
        self._known |= {_key(text): Heading(role) for role, text in columns.items() if _key(text)}
        self._named = {folded(text): Heading(role) for role, text in columns.items() if text}
        self.read = lru_cache(maxsize=4096)(self._read)

    def _read(self, cell: str) -> Heading | None:
        if not cell or len(cell) > 80:
            return None
        if whole := self._whole(cell) or self._whole(re.sub(r"\(.*\)$", "", cell), shared=True):
            return whole
        if folded(cell).strip(".") in ("#", "no", "n", "nr"):
            return Heading("round", sure=False)
        cuts = [word.start() for word in _WORD.finditer(cell)][1:]
        splits = [(cell[:cut], cell[cut:], 0) for cut in cuts]
        ends = [word.end() for word in _WORD.finditer(cell)][:-1]
        splits += [(cell[end:], cell[:end], -1) for end in reversed(ends)]
        for rest, part, edge in splits:
            if _WORD.findall(part)[edge] in _FILLERS_IN_NAMES:
                continue
            heading, name = self._whole(part), _bare(rest)
            if heading and heading.role in ("bid", "tricks", *SCORES, *PAIRS) and name:
                if is_aggregate(name) or (self._whole(name) or Heading("", False)).sure:
                    return None
                # One letter after a name is more often an initial than a role.
                if len(_key(part)) > 1:
                    return heading._replace(name=name)
        return None

    def _whole(self, text: str, shared: bool = False) -> Heading | None:
        """With `shared`, only a role that no player can have to themselves."""
        found = self._named.get(folded(text)) or self._known.get(_key(text))
        if text.count("/") == 1:
            roles = [self._known.get(_key(part), Heading("")).role for part in text.split("/")]
            found = Heading("/".join(roles)) if "/".join(roles) in PAIRS else found
        return None if shared and found and found.role in ("bid", "tricks", *SCORES) else found


@lru_cache(maxsize=4096)
def row_kind(cell: str) -> str | None:
    """One of ROW_LABELS, or "penalty", for a cell that labels a row which is not a round."""
    key = _key(cell[:80])
    opening = _KINDS.get(key.partition(" ")[0])
    return "adjust" if cell == "±" else _KINDS.get(key, None if opening == "total" else opening)


@lru_cache(maxsize=4096)
def is_aggregate(name: str) -> bool:
    return _key(name[:80]) in _NOT_NAMES


def read_columns(given: list[str]) -> dict[str, str]:
    """The values of --column, each written ROLE=HEADING."""
    columns = {}
    for each in given:
        role, equals, heading = each.partition("=")
        if not equals or role.strip().lower() not in ROLES:
            raise InvalidInput(
                _("--column takes ROLE=HEADING, not {text}. The roles are {roles}.").format(
                    text=quoted(each), roles=", ".join(ROLES)
                )
                + (suggestion(role, ROLES) if equals else "")
            )
        columns[role.strip().lower()] = heading.strip()
    return columns


def _bare(name: str) -> str:
    name = _AROUND_A_NAME.sub("", name.rstrip(" ([")).strip()
    return name[1:-1].strip() if name[:1] + name[-1:] in ("()", "[]") else name
