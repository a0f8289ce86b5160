"""Fights with wounds, arrivals, flight, goals and formulas, and days of them. Each has its rulings."""

from witcher.naive_cases import BARBED, BOW, BRITTLE, EXTRA, FLANK, LAYERS, OAF, SOLDIER, duel, fight, like

HURT = "me.hp_left <= 20"
WEAK = like(SOLDIER, hp=10, dodge=8)
LURKERS = fight(
    {"sly": like("bandit", stealth=12), "loud": like("bandit", stealth=9), "late": like("bandit", arrives=2)},
    {"guard": like(SOLDIER, awareness=9), "relief": like(SOLDIER, arrives=3)},
    ambush="red",
    max_rounds=4,
)


def day(party, **fights):
    return {"party": party, "fights": {name: {"max_rounds": 6, **keys} for name, keys in fights.items()}}


ENCOUNTERS = {
    "an ambush before the rest arrive": (LURKERS, {}),
    "one unseen hides them all": (LURKERS, {"ambush_round": "all_if_one_is"}),
    "one seen gives them all away": (LURKERS, {"ambush_round": "all_if_all_are"}),
    "no guard against arrows": (
        duel(like(SOLDIER, weapon={"damage": "d6", **BOW}), like(OAF, {"defense": "parry"}, weapon=BRITTLE)),
        {"unguarded": "undefended"},
    ),
    "soft falls": (duel(*[like(OAF, weapon="punch", armor=3)] * 2, max_rounds=8), {"fall_hits_head": False}),
    "the hurt against waves": (
        fight(
            {"geralt": like("witcher", wounds=29), "friend": like(SOLDIER, wounds=5, arrives=2)},
            {"scout": WEAK, "wave": like(WEAK, count=2, arrives=4), "last": like(WEAK, arrives=5)},
            max_rounds=8,
        ),
        {},
    ),
    "morale breaks": (
        fight(
            {
                "pair": like(SOLDIER, FLANK, count=2, flees=HURT, back="ally"),
                "late": like(SOLDIER, arrives=4),
            },
            {
                "boss": WEAK,
                "thugs": like("bandit", FLANK, count=2, flees="boss.down"),
                "oaf": like(OAF, hp=9),
            },
            max_rounds=8,
        ),
        {},
    ),
    "two goals": (
        fight(
            {"guard": SOLDIER, "relief": like(SOLDIER, arrives=6)},
            {"bandits": like("bandit", count=2)},
            goal={"red": "round >= 4", "blue": "round >= 4 and allies >= 2"},
            ambush="blue",
            max_rounds=6,
        ),
        {},
    ),
    "tactics by formula": (
        fight(
            {
                "geralt": like(
                    "witcher",
                    {
                        "strike": "if target.sp >= 12 then strong else fast",
                        "aim": "if target.stunned or target.wounded then head else torso",
                        "target": "if target.hp_left < 20 then first else weakest",
                        "extra_action": "enemies > allies",
                    },
                )
            },
            {
                "knight": like(
                    SOLDIER, {"defense": "if target.hp_left > me.hp_left then parry else block"}, armor=13
                ),
                "squire": SOLDIER,
            },
            max_rounds=6,
        ),
        {},
    ),
}

DAYS = {
    "stamina, armor and blades wear out": (
        day(
            {
                "geralt": like("witcher", EXTRA, wounds=10, armor=LAYERS),
                "guard": like(SOLDIER, {"defense": "block"}, weapon=BRITTLE, shield=2, hp=60),
            },
            road={"enemies": {"thugs": like(WEAK, count=2, weapon="6d6")}, "rest": {"heal": 4}},
            ford={"enemies": {"thugs": like(WEAK, count=2)}, "distance": 12, "ambush": "enemies"},
            camp={"enemies": {"boss": SOLDIER}, "rest": {"heal": 8, "sta": 7}},
        ),
        {},
    ),
    "critical wounds last, and a barb's do not": (
        day(
            {"oafs": like(OAF, count=2, hp=70, stun=9)},
            **{
                name: {
                    "enemies": {"fencer": like(OAF, attack=13, weapon=BARBED | {"damage": "d6"})},
                    "goal": {"party": "round >= 2"},
                    "rest": rest,
                }
                for name, rest in {
                    "dawn": {},
                    "noon": {},
                    "dusk": {"heal": 20, "sta": 40},
                    "night": {},
                }.items()
            },
        ),
        {},
    ),
    "the fled come back, and the down do not": (
        day(
            {"coward": like(SOLDIER, flees=HURT, hp=25), "late": like(WEAK, arrives=2), "geralt": "witcher"},
            raid={"enemies": {"bandits": like("bandit", count=2, hp=12)}},
            brawl={
                "enemies": {"boss": like(WEAK, weapon="kick"), "dog": like(WEAK, arrives=3)},
                "rest": {"heal": 9},
            },
            chase={"enemies": {"boss": SOLDIER}, "goal": {"enemies": "round >= 2"}, "ambush": "party"},
        ),
        {},
    ),
}
