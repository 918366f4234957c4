"""Duplicate scoring, with a settable value for each All-Trump trick."""

from gametree.bridge.auction import Bid, Contract
from gametree.cards import ALL_TRUMP, NO_TRUMP
from gametree.errors import InputError, quoted, whole_number

AT_VALUE = 40
GAME = 100  # points for tricks bid and made
_MOST_AT_VALUE = 1000
_TRICK_VALUES = {"C": 20, "D": 20, "H": 30, "S": 30, NO_TRUMP: 30}

Vulnerability = tuple[bool, bool]  # of North-South, and of East-West
VULNERABILITIES: dict[str, Vulnerability] = {
    "none": (False, False),
    "NS": (True, False),
    "EW": (False, True),
    "both": (True, True),
}
_OTHER_SPELLINGS = {"-": "none", "love": "none", "neither": "none", "all": "both"}


def parse_vulnerability(text: str) -> Vulnerability:
    word = str(text).strip().lower()
    word = _OTHER_SPELLINGS.get(word, word).replace("-", "").replace("/", "")
    for name, vulnerability in VULNERABILITIES.items():
        if word == name.lower():
            return vulnerability
    raise InputError(f"{quoted(text)} is not a vulnerability. Choose none, NS, EW or both.")


def vulnerability_name(vulnerability: Vulnerability) -> str:
    return next(name for name, each in VULNERABILITIES.items() if each == vulnerability)


def check_at_value(at_value: int) -> None:
    whole_number("The value of an All-Trump trick", at_value, 1, _MOST_AT_VALUE)


def _trick_value(bid: Bid, at_value: int) -> int:
    return at_value if bid.denomination == ALL_TRUMP else _TRICK_VALUES[bid.denomination]


def contract_points(contract: Contract, at_value: int = AT_VALUE) -> int:
    """For the tricks bid, which alone count towards game."""
    bid = contract.bid
    first_trick_extra = 10 * (bid.denomination == NO_TRUMP)
    return (bid.level * _trick_value(bid, at_value) + first_trick_extra) << contract.doublings


def _penalty(down: int, doublings: int, vulnerable: bool) -> int:
    if not doublings:
        return down * (100 if vulnerable else 50)
    first_three = (200, 300, 300) if vulnerable else (100, 200, 200)
    return doublings * (sum(first_three[:down]) + 300 * max(down - 3, 0))


def score(contract: Contract, tricks: int, vulnerable: bool, at_value: int = AT_VALUE) -> int:
    """For the declarer's side, which took `tricks`."""
    bid, doublings = contract.bid, contract.doublings
    over = tricks - bid.tricks
    if over < 0:
        return -_penalty(-over, doublings, vulnerable)
    points = contract_points(contract, at_value)
    bonus = (500 if vulnerable else 300) if points >= GAME else 50
    slams = {12: 750, 13: 1500} if vulnerable else {12: 500, 13: 1000}
    overtrick = doublings * (200 if vulnerable else 100) or _trick_value(bid, at_value)
    return points + bonus + slams.get(bid.tricks, 0) + 50 * doublings + over * overtrick
