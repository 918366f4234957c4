"""The proved results on the one-card hand, for the standard deck and scoring.

`tests/solver/analysis/test_theorems.py` holds each formula and bound here against the solver.
"""

from reports.study.content import Bullets, Formula, proved

THRESHOLD = proved(
    "Theorem 1.1",
    [
        "Fix how the other seats bid, and let $p$ be the chance that a seat takes the trick, given "
        "its card and the bids before it. A bid of 1 is better than a bid of 0 if $p > 5/11$, and "
        "worse if $p < 5/11$. More generally, if a made bid scores a bonus $B > 0$ plus the bid, "
        "the threshold is $B/(2B + 1)$."
    ],
    [
        "The deal alone settles who takes the trick, so $p$ is the same whatever this seat or any "
        "later seat bids. A bid of 1 scores $B + 1$ with chance $p$, and otherwise nothing. A bid "
        "of 0 scores $B$ with chance $1 - p$, and otherwise nothing. The first less the second is",
        Formula("(B + 1)p - B(1 - p) = (2B + 1)p - B,"),
        "which has the sign of $p - B/(2B + 1)$. In Cutthroat, $B = 5$.",
    ],
)

FIRST_SEAT = proved(
    "Theorem 1.2",
    [
        "Number the ranks from 2 up to 14 for the ace. With $n$ players, seat 1's card of rank $r$ "
        "takes the trick with chance",
        Formula(
            r"p = \frac{\binom{51 - b}{n - 1}}{\binom{51}{n - 1}}"
            r" = \frac{51 - b}{51} \times \frac{50 - b}{50} \times \cdots \times "
            r"\frac{53 - n - b}{53 - n},"
        ),
        "a product of $n - 1$ factors. Here $b = 14 - r$ for a trump, and $b = 27 - r$ for a side "
        "card when there is a trump suit. Without trump, $b = 14 - r$ for every card. So seat 1 "
        "bids by a cut-off, and the cut-off cannot fall when a player is added.",
    ],
    [
        "Seat 1's card sets the suit. It is beaten by the $14 - r$ higher cards of that suit and, "
        "if it is a side card and there is a trump suit, by the 13 trumps. That makes $b$ cards. "
        "Seat 1 has heard no bids, so the other seats are equally likely to hold any of the "
        r"$\binom{51}{n - 1}$ sets of $n - 1$ unseen cards, and $\binom{51 - b}{n - 1}$ of those "
        "sets avoid all $b$. Cancelling factorials gives the product.",
        "A stronger card has a smaller $b$, and so a chance at least as large. Hence the cards "
        "with $p > 5/11$ are those from some cut-off upwards. Another player adds to the product "
        "a factor of at most 1, so no card's chance rises.",
    ],
)

SEAT_BY_SEAT = proved(
    "Theorem 2.1",
    [
        "Suppose that seat $i$ holds the card $c$ and has heard some bids. For each earlier seat "
        "$j$, let $w_j(x)$ be the chance that it would have bid as it did, had it held the card "
        "$x$. Give a deal in which each seat $j$ holds $x_j$ the weight "
        r"$w_1(x_1) \cdots w_{i-1}(x_{i-1})$. Then, among the deals that give $c$ to seat $i$,",
        Formula(
            r"p = \frac{\text{weight of the deals that it wins}}{\text{weight of all the deals}}."
        ),
        "This depends on no later seat. If seat 1, then seat 2, and so on, each applies Theorem "
        "1.1 to this chance whenever it has a choice, the result is an equilibrium: no seat can "
        "gain by bidding in any other way. Unless some chance is exactly $5/11$, every equilibrium "
        "makes these same bids in every situation that arises.",
    ],
    [
        "All deals are equally likely, and a deal's weight is the chance that it leads to the bids "
        "that were heard. So the formula is Bayes' rule. A seat that changes its way of bidding "
        "changes neither the deal nor the bids before it, and the later bids do not affect its "
        "score. Its best reply is therefore to follow Theorem 1.1 in each situation that arises, "
        "which is what every seat does. Conversely, in any equilibrium seat 1 must follow Theorem "
        "1.1. Without ties that fixes its bids, which fixes seat 2's chances and so its bids, and "
        "so on to the dealer."
    ],
)

SIDE_CARD = proved(
    "Lemma 2.2",
    [
        "Suppose that no earlier seat's bid depends on which side suit it holds. Then a seat after "
        r"the first that holds a side card has $p \le 1/3$ if there is a trump suit, and "
        r"$p \le 1/4$ if there is none. In both cases it should bid 0."
    ],
    [
        "Let there be $s$ side suits, so that $s$ is 3 or 4. The seat wins only if seat 1 leads a "
        "lower card of the same suit. Take any deal that it wins, pick one of the other $s - 1$ "
        "side suits, and exchange the lead with the card of the same rank in that suit, whether "
        "that card was dealt or not. Our seat keeps its card, which has a different rank. The "
        "weight is unchanged, because only side suits have changed. But our seat now loses, as it "
        "cannot follow suit. Exchanging back recovers the old deal, so no losing deal is made "
        "twice. The losing deals therefore weigh at least $s - 1$ times as much as the winning "
        r"ones, and $p \le 1/s < 5/11$."
    ],
)

HIGHER_TRUMP = proved(
    "Lemma 2.3",
    [
        "However the earlier seats bid, and after any bids that leave both cards possible, a "
        "higher trump takes the trick at least as often as a lower one."
    ],
    [
        "This needs an argument, because the card that a seat holds also changes what the others "
        "can hold. Let $c$ be the lower trump and $d$ the higher. Consider deals to the other "
        "$n - 1$ seats that do not use $d$, and call one safe if it uses no trump above $c$. Let "
        "$X$ be the weight of those that do not use $c$ either, and $Y$ the weight of those that "
        "do. Let $X'$ and $Y'$ be the weights of the safe deals of each kind. If $X = 0$, then "
        "$c$ never wins. Otherwise",
        Formula(r"p(c) \le \frac{X'}{X} \quad \text{and} \quad p(d) \ge \frac{X' + Y'}{X + Y},"),
        r"so it is enough to show that $X'Y \le XY'$.",
        "The product $X'Y$ is a sum over pairs of deals: a safe first deal without $c$, and a "
        "second deal with $c$. Form a chain of seats, starting from the one that holds $c$ in the "
        "second deal. If a seat's card in the first deal is held by some seat in the second, that "
        "seat comes next; otherwise the chain ends. No seat comes twice, since no deal repeats a "
        "card and the first deal lacks $c$. Now let every seat in the chain swap its two cards. "
        "The first deal gains $c$ and loses the last card of the chain, so it is still safe. The "
        "second deal loses $c$ and gains that card, which it lacked. The new pair is thus one of "
        "those in $XY'$, and the product of its weights is the same, because each seat has the "
        "same two cards. Following the chain from $c$ again undoes the swap, so different pairs "
        r"give different pairs, and $X'Y \le XY'$.",
    ],
)

RECURSION = proved(
    "Theorem 2.4",
    [
        "With a trump suit, every seat after the first bids by a cut-off, which is the lowest "
        "trump with $p > 5/11$. Suppose that seat $i$ holds a trump with $b$ trumps above it. For "
        "each earlier seat $j$, let $u_j$ be the number of cards, other than this trump, on which "
        "it would have bid 1. Then",
        Formula(
            r"p = \frac{N(51 - b;\, u_1 - b, \dots, u_{i-1} - b)}{N(51;\, u_1, \dots, u_{i-1})},"
        ),
        r"where a negative $u_j - b$ is read as 0. Here $N(m;\, v_1, \dots, v_{i-1})$ is the "
        "number of ways to deal to the other $n - 1$ seats from a pile of $m$ cards, so that "
        "seat $j$ gets one of the top $v_j$ cards if it bid 1, and one of the rest if it bid 0. "
        "Two rules compute it.",
        Bullets(
            [
                "To remove a bid of 0 by seat $j$, count the ways in which seat $j$ may take any "
                "card, and subtract those in which it takes one of the top $v_j$.",
                "When no bid of 0 is left, list how many cards each of the $n - 1$ seats may take, "
                r"as $s_1 \le s_2 \le \cdots \le s_{n-1}$. The count is "
                r"$s_1(s_2 - 1) \cdots (s_{n-1} - n + 2)$, or 0 if a factor is negative.",
            ]
        ),
    ],
    [
        "We use induction on $i$. Seat 1 bids by a cut-off by Theorem 1.2. If all the seats before "
        "$i$ do, then seat $i$ bids 0 on side cards by Lemma 2.2, and by Lemma 2.3 it bids 1 on "
        "the trumps from some rank upwards, or on none. (A trump that the earlier bids rule out is "
        "never held, so it can be counted either way.)",
        "In Theorem 2.1 each weight is now 1 if the deal fits the bids, and 0 if not. So the "
        "denominator counts the deals that fit. The trump wins just when nobody holds one of the "
        "$b$ higher trumps. Those are the top $b$ cards of the pile, so removing them leaves "
        "$51 - b$ cards, and $u_j - b$ or none on which seat $j$ bids 1. That is the numerator.",
        "The first rule counts a set by its complement. In the second, each seat may take any of "
        "the top $s_k$ cards, so each seat's choices include those of the seats listed before it. "
        "Deal in that order, and the seat in place $k$ finds exactly $k - 1$ of its cards gone.",
    ],
)

SECOND_SEAT = proved(
    "Corollary 2.5",
    [
        "Suppose that seat 2 holds a trump with $b$ trumps above it, and that seat 1 bids 1 on $u$ "
        "of the other cards. Then",
        Formula(
            r"p &= \frac{\max(u - b,\, 0)}{u} \times Q && \text{after a bid of 1,}"
            "\n"
            r"p &= \frac{51 - \max(u,\, b)}{51 - u} \times Q && \text{after a bid of 0,}"
        ),
        r"where $Q = \binom{50 - b}{n - 2} / \binom{50}{n - 2}$.",
    ],
    [
        "Each fraction is the share of seat 1's possible cards that are not among the top $b$. "
        "Given such a card, $Q$ is the chance that the $n - 2$ later seats avoid all $b$ higher "
        "trumps."
    ],
)

NO_TRUMP_FOLLOWERS = proved(
    "Corollary 2.6",
    ["Without trump, no seat after the first ever bids 1 by choice, at a table of any size."],
    [
        "Seat 1's bid depends only on its rank, by Theorem 1.2. So Lemma 2.2 applies to seat 2, "
        "which always bids 0. Then it applies to seat 3, and so on."
    ],
)

MOVING_UP = proved(
    "Lemma 2.7",
    [
        "Deal one card each to some seats from an ordered pile. Let each seat be confined to a "
        "stretch of consecutive cards, and let all the deals that fit be equally likely. Say that "
        "a stretch moves up if it is replaced by one with at least as many cards below it, and at "
        "most as many above, which includes staying put. Suppose that every stretch moves up, and "
        "that some deal fits the old stretches and some deal fits the new. Then the chance that "
        "nobody holds any of the top $b$ cards does not rise."
    ],
    [
        "We use induction on the number of seats, starting from none, where the chance is 1. Fix "
        "the stretches of all the seats but one. For each card $x$ that leaves the others some "
        "deal, let $f(x)$ be the chance that nobody holds a top card, given that the one seat "
        r"holds $x$. We claim that $f(y) \le f(x)$ when $y$ is above $x$. If $y$ is a top card, "
        "$f(y) = 0$. If not, compare the pile without $x$ and the pile without $y$. Both have the "
        "same top $b$ cards. A stretch that lies above $y$ also lies above $x$, and one that lies "
        "below $x$ also lies below $y$. So in going from the first pile to the second, every other "
        "seat's stretch moves up, and the claim follows by induction.",
        "The chance that we want is an average of $f(x)$ over the one seat's stretch, in which "
        "each $x$ is weighted by the number of deals that it leaves the others. By the claim, this "
        "average cannot rise if we add a card at the top of the stretch, or remove one at the "
        "bottom. Now make all the moves one card at a time: first every addition, for all the "
        "seats, and then every removal. At each stage the stretches contain all the old ones or "
        "all the new ones, so some deal fits.",
    ],
)

MORE_ONES = proved(
    "Theorem 2.8",
    [
        "With a trump suit and up to 40 players, changing earlier bids from 0 to 1 never lowers a "
        "seat's cut-off, provided that both runs of bids can arise."
    ],
    [
        "Call the two runs old and new. By induction on the seat, assume that each earlier seat's "
        "cut-off is at least as high in the new run as in the old. A bid of 0 confines a seat to "
        "the cards below its cut-off, and a bid of 1 to the rest. Whether its bid stays 0, stays 1 "
        "or changes to 1, its stretch moves up. The later seats may hold anything in both runs.",
        "Suppose that our seat can hold the trump $c$ after the new run. Then it can after the old "
        "run too. For take a deal that fits the new run, and let the seats that bid 1 in the old "
        "run keep their cards. At most 39 seats come before ours, so those that bid 0 can all take "
        "side cards, with seat 1 taking a 2 if it is among them. By Lemma 2.7, applied to the deck "
        "without $c$, this trump's chance is no higher after the new run than after the old. So "
        "a trump that is worth a bid of 1 after the new run was already worth one after the old.",
    ],
)

FREE_DEALER = proved(
    "Theorem 3.1",
    [
        "The dealer must bid 0 if nobody has bid 1, must bid 1 if exactly one seat has, and is "
        "free if two or more have.",
        Bullets(
            [
                "With a trump suit, a free dealer never bids 1 on a side card, always does on the "
                "ace of trumps, and otherwise follows the cut-off of Theorem 2.4.",
                "Without trump the dealer is never free, and always repeats seat 1's bid. If other "
                "players do set the dealer free, by bids that ignore their suits, the dealer "
                "should bid 0 on every card.",
            ]
        ),
    ],
    [
        "The hook bars the bid that makes the total 1. That is a bid of 1 after a total of 0, a "
        "bid of 0 after a total of 1, and neither after a larger total. A side card is covered by "
        "Lemma 2.2, and the ace of trumps has $p = 1$. Without trump, Corollary 2.6 shows that "
        "the total before the dealer is just seat 1's bid, which is 0 or 1. The last claim is "
        "Lemma 2.2 again, as every card is then a side card."
    ],
)

DEALER_DOES = proved(
    "Theorem 3.2",
    [
        "With a trump suit and 3 to 12 players, there are deals on which the dealer bids 1 by "
        "choice. With 2 players there are none."
    ],
    [
        "Give seat 1 the jack of trumps, seat 2 the king and the dealer the ace. By Theorem 1.2 "
        "the jack's chance is lowest with 12 players, where it is "
        r"$(40 \times 39 \times 38)/(51 \times 50 \times 49) > 5/11$. So seat 1 bids 1 on the "
        r"jack, queen and ace, and Corollary 2.5 applies to the king with $b = 1$ and $u \ge 3$. "
        r"It gives $p \ge (2/3) \times (40/50) > 5/11$, so seat 2 bids 1 too. The dealer is then "
        "free, and bids 1. With 2 players only one bid comes before the dealer's, so the dealer "
        "is never free."
    ],
)

EARLIER_SEATS = proved(
    "Theorem 4.1",
    [
        "Whatever one seat's habit is, the seats before it should bid exactly as they did, and "
        "their scores do not change."
    ],
    ["By Theorem 2.1, a seat's chances depend only on how the seats before it bid."],
)

COIN_SAYS_NOTHING = proved(
    "Theorem 4.2",
    [
        "Suppose that seat $k$ bids by a fair coin. Each later seat then has the same chance of "
        "the trick whether the coin said 0 or 1, and so has one cut-off for both. With a trump "
        "suit that cut-off comes from Theorem 2.4, with seat $k$ allowed to take any card."
    ],
    [
        "In Theorem 2.1, $w_k(x) = 1/2$ for every card $x$ and for either bid. This factor is in "
        "the weight of every deal, so it cancels. Hence seat $k + 1$ has the same chances after "
        "either bid, and bids in the same way. Its own factor $w_{k+1}$ is then also the same "
        "after either bid, so the argument passes to seat $k + 2$, and so on to the dealer."
    ],
)

COIN_AND_HOOK = proved(
    "Theorem 4.3",
    [
        "The coin's bid still counts towards the hook. Suppose that the coin flipper is not the "
        "dealer, and that $m$ of the other seats before the dealer bid 1. Let $p$ be the dealer's "
        r"chance, and $M = \max(6p,\, 5(1 - p))$. Averaged over the coin, the dealer scores",
        Formula(
            r"& \frac{5(1 - p) + 6p}{2} && \text{if } m = 0,"
            "\n"
            r"& \frac{6p + M}{2} && \text{if } m = 1,"
            "\n"
            r"& M && \text{if } m \ge 2."
        ),
        "In particular, the dealer is forced to bid 1 in at most half of all hands.",
    ],
    [
        "By Theorem 4.2 the coin affects neither $m$ nor $p$, so given both it is still fair. If "
        "$m = 0$, the hook makes the dealer repeat the coin's bid. If $m = 1$, the dealer must bid "
        r"1 after the coin's 0, and is free after its 1. If $m \ge 2$, the dealer is always free. "
        "A bid of 1 is worth $6p$, a bid of 0 is worth $5(1 - p)$, and a free bid is worth $M$. In "
        "no case do both sides of the coin force a 1."
    ],
)

TRUMP_BIDDER = proved(
    "Theorem 4.4",
    [
        "Against a trump bidder in seat $k$, the later seats' cut-offs come from Theorem 2.4 with "
        "$u_k = 12$. Suppose that seat $k$ bids 1, after bids on which it might do so without the "
        "habit too. If it would usually bid 1 on some side cards as well, the next seat's cut-off "
        "rises or stays the same. Otherwise that cut-off falls or stays the same."
    ],
    [
        "The habit is itself a cut-off, at the 2 of trumps, and Theorem 2.4 asks no more of an "
        "earlier seat. A later seat that holds a trump leaves 12 others. The seats before $k$ bid "
        "as usual by Theorem 4.1, so for the next seat the habit changes only the lower end of "
        "seat $k$'s stretch. A trump that is possible with the shorter stretch is possible with "
        "the longer, and by Lemma 2.7 its chance there is at least as high."
    ],
)

TRUMP_BIDDER_FIRST = proved(
    "Corollary 4.5",
    [
        "After a trump bidder's 1, the next seat needs at least as high a card as usual if there "
        "are 3 players and the habit is in seat 1. In every other case, with 3 or more players, "
        "it needs at most as high a card."
    ],
    [
        "Only seat 1 ever bids 1 on a side card, by Lemma 2.2. By Theorem 1.2, a side ace gives it "
        "a chance of $703/1275 > 5/11$ with 3 players, and at most $8436/20825 < 5/11$ with more."
    ],
)

HABITS_WITHOUT_TRUMP = proved(
    "Corollary 4.6",
    [
        "Without trump, nobody should bid differently against either habit: seat 1 keeps its "
        "cut-off, and every other seat bids 0 when it may."
    ],
    [
        "Seat 1 is covered by Theorem 4.1. The trump bidder now always bids 0, and the coin "
        "ignores the card, so neither bid depends on a suit. Lemma 2.2 then applies to each later "
        "seat in turn."
    ],
)
