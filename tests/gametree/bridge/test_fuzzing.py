"""Seeded random boards, written out and read back, whole and damaged."""

import os
from contextlib import suppress
from random import Random
from urllib.parse import quote_plus

import pytest

from gametree.bridge.auction import BIDS, Contract
from gametree.bridge.boards import Board
from gametree.bridge.deals import SEATS, holdings, left_of, parse_deal, random_deal
from gametree.bridge.files import read_boards
from gametree.bridge.scoring import VULNERABILITIES, vulnerability_name
from gametree.bridge.strains import parse_strain
from gametree.errors import InputError

AT3 = parse_strain("AT")
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 100))
PIECES = [
    *'[]{}"\\;%|^*+-#?=&.,:!$~ \n\t“ſ²\ud800♠SHDCNTA0129',
    *["\n\n", "^I", "^S", "^R", "^L", "--", "10", "md|", "mb|", "pc|", "qx|c1|", "%7C", "&lin="],
    *['[Deal "#"]', '[Play "#"]', '[Board "##"]', '[Contract "S"]', '[Auction "?"]', "https://"],
]


def random_board(random, number):
    deal, dealer = random_deal(random, random.choice([1, 2, 4, 13])), random.randrange(4)
    vulnerability = random.choice(list(VULNERABILITIES.values()))
    contract = Contract(random.choice(BIDS), random.randrange(4), random.randrange(3))
    position = Board(deal, contract=contract).opening(AT3)
    for _ in range(random.randint(0, min(4 * deal.size, 10))):
        position = position.play(random.choice(position.legal_cards))
    return Board(deal, str(number), dealer, vulnerability, contract, position.played)


def calls(board):
    contract = board.contract
    passes = ["P"] * left_of(contract.declarer, -board.dealer)
    return [*passes, str(contract.bid), *["X", "XX"][: contract.doublings], "P", "P", "P"]


def suit_first(card):
    return str(card)[::-1]


def lettered(hand):
    return "S{}H{}D{}C{}".format(*holdings(hand))


def lin_vulnerability(board):
    return "oneb"[board.vulnerability[0] + 2 * board.vulnerability[1]]


def as_pbn(board):
    leader, rows = board.contract.leader, []
    for place, card in enumerate(board.record):
        if place % 4 == 0:
            rows.append(["-"] * 4)
        holder = next(seat for seat in range(4) if card in board.deal.hands[seat])
        rows[-1][left_of(holder, -leader)] = suit_first(card)
    return (
        f'[Board "{board.name}"]\n[Dealer "{SEATS[board.dealer]}"] {{ a comment }}\n'
        f'[Vulnerable "{vulnerability_name(board.vulnerability)}"]\n[Deal "{board.deal}"]\n'
        f'[Auction "{SEATS[board.dealer]}"]\n{" ".join(calls(board))}\n[Play "{SEATS[leader]}"]\n'
    ) + "".join(" ".join(row) + "\n" for row in rows)


def as_lin(board):
    hands = ",".join(lettered(board.deal.hands[seat]) for seat in (2, 3, 0, 1))
    return (
        f"qx|o{board.name}|st||md|{'3412'[board.dealer]}{hands}|sv|{lin_vulnerability(board)}|"
        + "".join(f"mb|{call}|an|a comment|" for call in calls(board))
        + "".join(f"pc|{suit_first(card)}|" for card in board.record)
    )


def as_lin_link(board):
    return f"https://example.org/view?bbo=y&lin={quote_plus(as_lin(board))}"


def as_link(board):
    hands = "&".join(f"{SEATS[seat]}={lettered(board.deal.hands[seat])}" for seat in range(4))
    return (
        f"https://example.org/view?{hands}&d={SEATS[board.dealer]}&v={lin_vulnerability(board)}"
        f"&b={board.name}&a={'()'.join(calls(board))}&p={''.join(map(suit_first, board.record))}"
    ).lower()


def damaged(random, text):
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(text) + 1)
        end = start + random.choice([0, 0, 1, 1, 3, 20])
        text = text[:start] + random.choice(["", random.choice(PIECES)]) + text[end:]
    return text


def files(write):
    random = Random(write.__name__)
    for _ in range(ROUNDS):
        boards = [random_board(random, number) for number in (1, 2, 3)]
        yield random, boards, [write(board) for board in boards]


every_format = pytest.mark.parametrize("write", [as_pbn, as_lin, as_lin_link, as_link])


@every_format
def test_boards_are_read_as_written(write):
    for _, boards, texts in files(write):
        assert read_boards("\n".join(texts), AT3)[:2] == (boards, [])


@every_format
def test_damage_gives_legal_boards_or_one_message(write):
    opened = 0
    for random, _, texts in files(write):
        try:
            found = read_boards(damaged(random, "\n".join(texts)), AT3)
        except InputError as error:
            assert "\n" not in str(error)
            continue
        opened += 1
        for board in found.boards:
            assert parse_deal(str(board.deal)) == board.deal
            assert not board.record or board.opening(AT3).after(board.record)
    assert opened > ROUNDS / 2


@every_format
def test_damage_to_one_board_leaves_every_board_read_or_named(write):
    for random, boards, (first, second, third) in files(write):
        text = f"{first}\n{damaged(random, second)}\n{third}"
        if write is not as_pbn and "[Deal" in text:
            continue  # that tag makes it a PBN file
        found = read_boards(text, AT3)
        assert found.boards[-1].deal == boards[2].deal, text
        assert found.skipped or len(found.boards) >= 3 and found.boards[0] == boards[0], text


@pytest.mark.parametrize(
    ("write", "comment", "marks"), [(as_pbn, " a comment }", "{"), (as_lin, "a comment", "|")]
)
def test_a_broken_comment_changes_no_board(write, comment, marks):
    for random, boards, texts in files(write):
        words = random.choices(["good", "ok", "?", "", "3 spades", marks], k=random.randint(1, 5))
        place = random.randrange(len(texts))
        texts[place] = texts[place].replace(comment, marks.join(words), 1)
        assert read_boards("\n".join(texts), AT3).boards == boards, texts[place]


def test_a_damaged_deal_is_legal_or_refused():
    random, opened = Random(1), 0
    for _ in range(10 * ROUNDS):
        deal = random_deal(random, random.choice([1, 3, 13]))
        text = random.choice([str(deal), " ".join(map(lettered, deal.hands))])
        assert parse_deal(text) == deal
        with suppress(InputError):
            found = parse_deal(damaged(random, text))
            cards = [card for hand in found.hands for card in hand]
            assert len(set(cards)) == len(cards) == 4 * found.size
            opened += 1
    assert opened
