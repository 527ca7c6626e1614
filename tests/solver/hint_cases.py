"""Positions for the tests of hints, and a player who follows them."""

from functools import cache

from gridglance.solver import new_puzzle, next_hint, parse_board

# A position whose easiest step needs each technique, and words that its reason must hold.
EXAMPLES = {
    "last cell": (
        "000319827231768000897245310164800953529030781783000462000000000008050100900080040",
        "Row 3 has one empty cell, and lacks only a 6. So row 3, column 9 is a 6.",
    ),
    "hidden single": (
        "000283570270060000830000260002600407009020000703008026027100689008002700504876302",
        "Row 9 still needs a 9, and only column 2 can take it",
    ),
    "naked single": (
        "894630000070580000205497800967325481582714000001869275008203000029106008750908120",
        "its row already has 1, 2, 5, 7, 8 and 9, and its column already has 3 and 6.",
    ),
    "locked candidates": (
        "905000824240000076008004150106000502007000000009800607602503000000002060004060295",
        "uses up the 3 of the bottom-left box, so r8c1, r8c2 and r8c3 cannot be 3.",
    ),
    "naked pair": (
        "894630000070580000205497800967325481582714000001869275008203000029106008750948120",
        "r3c9 and r9c9 can only be 3 or 6. They use up both, so r2c9 and r5c9 cannot be 3 or 6",
    ),
    "naked triple": (
        "836500001004000003071300006495103260187000354362054190608400739049030612003090845",
        "r2c1, r2c2 and r2c7 can only be 2, 5 or 9.",
    ),
    "hidden triple": (
        "005000708700008069890067300007005642000012987000706531342009176000070090070004000",
        "1, 6 and 9 can only go in r9c1, r9c3 and r9c4.",
    ),
    "X-wing": (
        "300817005108524000075369810802653000739241586650978300500432098900185000080796150",
        "In rows 3 and 9, 2 can only go in columns 1 and 9.",
    ),
    "XY-wing": (
        "687350000315049800429708503004027398293584100070930254732495681001800000040000000",
        "If it is 2, r1c6 must be 1; if it is 6, r4c4 must be 1.",
    ),
    "skyscraper": (
        "584167923100429085002835041208000514015084267040512839450008102021050408879241356",
        "so r5c1 or r7c3 is 3.",
    ),
    "ALS-XY-wing": (
        "040000010730000800900405736009501600000890000000207050010004500000900003092050070",
        "So r4c8 or r9c9 is 8.",
    ),
    "counts": (
        "3414020220030100123104040123400210000000401034130400000100420000",
        "Row 6 still needs two grapes, and only columns 2 and 4 are empty.",
    ),
    "neighbours and counts": (
        "0414000000030100123100000020400210000000400034000400000100400000",
        "its row already has two grapes, and it is next to an apple and a melon.",
    ),
    "neighbours": (
        "0414000000030100123100000023400210000000400034000400000100400000",
        "They would touch if both went in columns 7 and 8",
    ),
    "line patterns": (
        "0414000000030100123104040123400210000000400034000400000100400000",
        "apple, grape, melon, grape; or grape, apple, melon, grape; or melon, grape, apple, grape.",
    ),
    "hidden pair": (
        "400167892721849050896352417164520709209470561070691004900700000002900170607200905",
        "In column 6, 5 and 6 can only go in r7c6 and r8c6.",
    ),
    "unique rectangle": (
        "058007040740382000932540080593008014814005630267413000080204079325879461479000020",
        "Three of them have no other candidate, so r9c7 cannot be 3 or 5.",
    ),
    "hidden rectangle": (
        "001864907094357800008129030086902000102508000459631278045713600913286745007495103",
        "In row 7 and column 1, 8 can only go in those corners.",
    ),
    "W-wing": (
        "450107892721849653090000417164523789230070561070601324910700248042000176687010935",
        "If both were 8, row 5 would lose both its places for it",
    ),
    "alternating inference chain": (
        "413590860250018900800040105908765301300280650500430780685174293100853476734926518",
        "So r2c9 is 7, or r5c9 is 4.",
    ),
    "finned swordfish": (
        "000097800006300907897042035940700300070209000562431789680074293009803476734926518",
        "or in the fin r3c7.",
    ),
    "grouped alternating inference chain": (
        "000000200290003450401520070004630002800000703000010504680000027042900605057060048",
        "so column 4 has its 8 in r1c4 or r2c4.",
    ),
    "BUG": (
        "130487002070105803508306017362854791815973624497612385783261009000539178951748236",
        "Every empty cell but r2c3 has two candidates. Without 6 there",
    ),
    "finned X-wing": (
        "765090231298000456431526879570609182816200003920010060609000327302907010157302008",
        "Either the fin is 4, or those rows use up the 4 of both columns.",
    ),
    "XYZ-wing": (
        "324765891965008327187239050216953748849027030573000902752301009630090070490070003",
        "r8c4 can only be 4, 5 or 8.",
    ),
    "grouped X-chain": (
        "400007060000308900800000130948700021071089050500401789680174290009800006004006010",
        "Then r8c1 and r9c1 are not 3",
    ),
    "swordfish": (
        "705804201000100450401506809504609182016000090900010004089000300040980005057360948",
        "In rows 1, 3 and 4, 3 can only go in columns 2, 5 and 8.",
    ),
    "XY-chain": (
        "020005091965418327100009056216953748049007105500104902752341689631892574498576213",
        "Then r3c4 is not 7, so it is 2.",
    ),
    "region forcing chain": (
        "000804000290307810008120500380972050072548300050631278040010000013080005020000100",
        "In the top-left box, 7 can only go in r1c1, r1c3 or r3c1.",
    ),
    "ALS chain": (
        "030804000290307810068129530380972450072548300050631278040010000013086005020090100",
        "leaves just 6, 7 and 9 to fill r7c3, r8c1 and r9c3",
    ),
    "two-string kite": (
        "304065891905408320080039450000903748849627135003084962050341689631892574498006213",
        "At most one of r2c5 and r3c4 is 1",
    ),
    "turbot fish": (
        "139487562276195843548326917360854091815900004490010085780001009620009108951008036",
        "in the centre box, only in r5c5 or r6c4.",
    ),
    "cell forcing chain": (
        "413597862256008947897642135900700020300289600002400009000070293029000006030926010",
        "r9c3 can only be 4, 5 or 8. Each choice rules 5 out of r8c8.",
    ),
    "empty rectangle": (
        "020705000000018027187209000200903740040027000573080902702300600630092574000070200",
        "only in r1c5, r2c4 or r3c5.",
    ),
    "what-if": (
        "1004204000000030123000434321231401420030000000200020001000000020",
        "Suppose r1c2 is a banana. Then r1c3 is an apple (nothing else fits).",
    ),
}
POSITIONS = {technique: parse_board(text) for technique, (text, _) in EXAMPLES.items()}
MARKED = {
    "killer": ("sudoku", 9, ["killer"]),
    "jigsaw": ("sudoku", 7, ["jigsaw"]),
    "diagonal": ("sudoku", 8, ["diagonal"]),
    "queens": ("queens", 9, []),
    "tango": ("tango", 6, []),
}
PATIENCE = 600
"""Seconds for a hint, so that a busy machine does not change it."""


@cache
def marked_puzzle(kind):
    family, size, variants = MARKED[kind]
    return new_puzzle(family, "expert", 2, size=size, variants=variants)


@cache
def hint_for(board, names=None):
    return next_hint(board, names, PATIENCE)


def hints_to_the_end(board):
    """Each hint, with the position that it was given for."""
    while hint := next_hint(board, time_limit=PATIENCE):
        yield board, hint
        board = board.with_symbol(hint.cell, hint.value, entered=True)
