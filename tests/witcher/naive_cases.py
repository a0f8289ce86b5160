"""Small fights and attacks, each with its rulings, that between them put every rule and tactic in play."""


def fight(red, blue, **keys):
    return {"sides": {"red": red, "blue": blue}, **keys}


def duel(ann, bob, **keys):
    return fight({"ann": ann}, {"bob": bob}, **keys)


def like(sheet, tactics=None, **changes):
    sheet = {"from": sheet} if isinstance(sheet, str) else sheet
    return {**sheet, **changes, "tactics": tactics or {}}


SOLDIER = {"attack": 12, "dodge": 12, "hp": 35, "weapon": "2d6+2", "armor": 4}
OAF = {"attack": 8, "dodge": 6, "hp": 90, "sta": 40, "stun": 7, "weapon": "d6"}
BRITTLE = {"damage": "2d6", "reliability": 3}
EXTRA = {"extra_action": True}
FLANK = {"flank": True}
KNIGHT = ["gambeson", "brigandine", "great_helm", "plate_greaves"]
MAIL = {"head": 8, "torso": 10, "arms": 6, "legs": 6, "resists": ["slashing"]}
BOW = {"skill": "archery", "range": 48}
KNIFE = {"damage": "d6+2", "skill": "athletics", "range": 8}
BARBED = {"damage": "2d6", "bleed": "25%", "poison": "50%"}
COSH = {"damage": "2d6", "stun": -2}
FLAIL = {"damage": "d6", "rate_of_fire": 3}
TORCH = {"damage": "3d6", "types": "fire", "body_bonus": False}
LAYERS = ["gambeson", "double_woven_gambeson", "brigandine", "double_woven_hood", "chain_coif"]
WEARING = duel(
    like(OAF, {"aim": "torso"}, attack=12, weapon="6d6", armor=LAYERS, natural_armor=2),
    like(OAF, {"strike": "by_armor"}, attack=11, weapon={"damage": "6d6", "ablating": True}, armor=KNIGHT),
    max_rounds=8,
)
DODGERS = fight(
    {
        "bait": like(SOLDIER, {"actively_dodge": "when_outnumbered"}, sta=4),
        "shy": like(SOLDIER, {"actively_dodge": "when_wounded"}),
        "coward": like(SOLDIER, {"actively_dodge": "always"}, hp=15),
    },
    {"bandits": like("bandit", {"target": "first"}, count=2)},
    max_rounds=8,
)

FIGHTS = {
    "a witcher against bandits": (duel("witcher", like("bandit", count=3)), {}),
    "silver and steel against monsters": (
        fight(
            {"silver": like("witcher", weapon="witcher_silver_sword"), "steel": "witcher"},
            {"drowners": like("drowner", count=2), "ghoul": "ghoul", "beast": like("ghoul", resistant=False)},
        ),
        {},
    ),
    "wounds pile up": (duel(like(OAF, attack=14), like(OAF, attack=13, body=9, hp=130)), {}),
    "wounds to head and torso": (
        duel(like(OAF, {"aim": "head"}, attack=17, weapon=1), like(OAF, {"aim": "torso"}, attack=13)),
        {},
    ),
    "wounds to arms and legs": (
        duel(
            like(OAF, {"aim": "arm", "defense": "reposition"}, attack=16, athletics=10, hp=60),
            like(OAF, {"aim": "leg", "defense": "parry"}, attack=14, hp=60),
        ),
        {},
    ),
    "fumbles pile up": (
        fight(
            {"pair": like(OAF, {"defense": "block"}, count=2, modifier=-8, weapon="4d6", hp=30)},
            {"cat": like(OAF, {"defense": "parry"}, attack=16, modifier=-16, weapon="claws")},
            max_rounds=10,
        ),
        {},
    ),
    "blocks wear out weapons and shields": (
        duel(
            like(SOLDIER, {"defense": "block"}, weapon=BRITTLE, block=16, dodge=8, fists="kick"),
            like(SOLDIER, {"defense": "block"}, weapon=BRITTLE, shield=3, block=15, dodge=6),
        ),
        {},
    ),
    "parries stagger": (
        duel(like(SOLDIER, {"defense": "parry"}, block=17), like(SOLDIER, {"defense": "parry"}, attack=15)),
        {},
    ),
    "a brawl": (
        duel({"brawling": 12, "dodge": 9, "body": 9, "weapon": "punch"}, like("bandit", weapon="kick")),
        {},
    ),
    "bows against a shield and a parry": (
        fight(
            {
                "bow": like(SOLDIER, weapon="long_bow", cover=5, body=11),
                "crossbow": like(SOLDIER, EXTRA, weapon="hand_crossbow"),
            },
            {
                "shield": like(SOLDIER, {"defense": "block"}, shield=True, dodge=6),
                "fencer": like(SOLDIER, {"defense": "parry"}, block=20, dodge=9),
            },
        ),
        {},
    ),
    "stamina runs out": (
        duel(like(SOLDIER, EXTRA, sta=10), like(SOLDIER, {**EXTRA, "stamina_reserve": 6}, sta=13, dodge=15)),
        {},
    ),
    "recovering, with a free extra action": (
        duel(like(SOLDIER, {**EXTRA, "recover_below": 4}, sta=9), like(SOLDIER, {"strike": "single"})),
        {"extra_action_penalty": False},
    ),
    "dodging actively": (DODGERS, {}),
    "dodging actively, without stuns": (DODGERS, {"stun_saves": False}),
    "feints": (
        duel(
            like(SOLDIER, {"feint": True, **EXTRA}, deceit=12),
            like(SOLDIER, {"feint": True}, deceit=14, awareness=9),
        ),
        {},
    ),
    "flanking walls, allies and helmets": (
        fight(
            {"flankers": like("bandit", FLANK, count=3)},
            {
                "walled": like("bandit", back="wall"),
                "covered": like("bandit", back="ally"),
                "helmed": like("bandit", back="ally", armor="great_helm"),
            },
        ),
        {},
    ),
    "turning to face": (
        duel(like(SOLDIER, {**FLANK, **EXTRA}, attack=14), like("bandit", FLANK, count=2)),
        {"turn_to_face": True, "rear_defense_penalty": False},
    ),
    "an ambush": (
        duel(like("witcher", awareness=9), like("bandit", count=3, stealth=10), ambush="blue"),
        {},
    ),
    "choosing targets": (
        fight(
            {"one": like(SOLDIER, {"target": "weakest"}), "two": like(SOLDIER, {"target": "strongest"})},
            {"big": like(SOLDIER, {"defense": "none"}, hp=50), "small": like(SOLDIER, hp=15)},
        ),
        {},
    ),
    "strikes chosen by armor": (
        duel(
            like("witcher", {"strike": "by_armor", "strong_from": 12, "strong_up_to": 13}, attack=13),
            like(SOLDIER, {"strike": "strong"}, weapon="mace", attack=16, armor=KNIGHT),
        ),
        {},
    ),
    "resistance and piercing": (
        fight(
            {
                "pick": like(SOLDIER, weapon={"damage": "3d6", "improved_armor_piercing": True}, armor=MAIL),
                "club": like(SOLDIER, weapon={"from": "mace", "bonus": -6}, resistant=["piercing"]),
            },
            {
                "sword": like(SOLDIER, weapon="4d6", armor=MAIL, susceptible=["bludgeoning"]),
                "spear": like(SOLDIER, weapon={"from": "spear", "accuracy": 2}, resistant=True),
            },
        ),
        {},
    ),
    "the other rulings": (
        duel(like("witcher", {"aim": "head"}, weapon="dagger", attack=18), like("bandit", count=3, hp=35)),
        {"npc_strikes": False, "critical_bonus": "multiplied", "fumble_counts_one": True},
    ),
    "no wounds or ablation": (
        duel(like(SOLDIER, attack=16, dodge=7, armor=8), like(SOLDIER, attack=16, dodge=8, armor=8)),
        {"critical_wounds": False, "ablation": False},
    ),
    "no stuns, fumble effects or threshold": (
        duel(like(SOLDIER, ref=12, stun=2, dodge=8), like(SOLDIER, ref=10, stun=2)),
        {"stun_saves": False, "fumble_effects": False, "wound_threshold": False},
    ),
    "flankers leave their cover, and targets turn": (
        fight(
            {"walled": like(SOLDIER, {**FLANK, **EXTRA}, back="wall", hp=60)},
            {"pair": like("bandit", FLANK, count=2, back="ally"), "loner": like("bandit", FLANK)},
        ),
        {"rear_blows": "first"},
    ),
    "a charge through the range bands": (
        fight(
            {"runners": like(OAF, {**FLANK, **EXTRA}, count=2, spd=9, hp=40, weapon="3d6")},
            {
                "bow": like(SOLDIER, {"aim": "leg"}, attack=18, weapon={"damage": 3, **BOW}),
                "rangeless": like(OAF, weapon={"damage": 1, "skill": "archery"}, hp=10),
                "sniper": like(SOLDIER, {"aim_turns": 3, **EXTRA}, attack=16, weapon="hand_crossbow"),
            },
            distance=110,
            max_rounds=10,
        ),
        {},
    ),
    "wounds slow a charge": (
        duel(
            like(OAF, spd=8, hp=200, stun=10),
            like(OAF, {"aim": "torso", "aim_turns": 1, **EXTRA}, attack=19, weapon="long_bow"),
            distance=120,
            max_rounds=9,
        ),
        {},
    ),
    "some stand their ground": (
        fight(
            {
                "post": like(SOLDIER, {"advance": False, **EXTRA}, attack=15, hp=60),
                "thrower": like(OAF, {"advance": False, "target": "weakest"}, attack=14, weapon=KNIFE),
            },
            {"quick": like(OAF, count=2, spd=9, hp=12), "slow": like(OAF, spd=2, hp=8)},
            distance=26,
            max_rounds=7,
        ),
        {},
    ),
    "knives are thrown, parried and blocked": (
        fight(
            {
                "thrower": like(OAF, {"second_target": "another"}, attack=15, weapon=KNIFE, body=11),
                "juggler": like(OAF, {"second_weapon": 2}, attack=14, weapons=[KNIFE, "dagger"]),
            },
            {
                "fencer": like(SOLDIER, {"defense": "parry", "aim": "leg", **EXTRA}, attack=17, spd=4),
                "blocker": like(SOLDIER, {"defense": "block"}, spd=2),
            },
            distance=20,
            max_rounds=8,
        ),
        {},
    ),
    "the second blow differs": (
        fight(
            {
                "mixer": like("witcher", {"second_weapon": "punch", "second_aim": "head", "aim": "leg"}),
                "pair": like(OAF, {"weapon": 1, "second_weapon": 2}, weapons=["spear", BRITTLE], hp=40),
            },
            {
                "sweeper": like(OAF, {"second_target": "another", "feint": True}, weapon=FLAIL, deceit=10),
                "thrower": like(OAF, {"second_weapon": 2, **FLANK}, weapons=["mace", KNIFE], hp=40),
            },
            max_rounds=6,
        ),
        {},
    ),
    "layers wear one by one": (WEARING, {}),
    "layers wear as a total": (WEARING, {"layer_wear": "total"}),
    "wounds are rolled again": (
        fight(
            {aim: like(OAF, {"aim": aim}, attack=16, weapon=1) for aim in ("arm", "leg", "torso", "none")},
            {"post": like(OAF, attack=14, dodge=9, hp=900, stun=10)},
            max_rounds=3,
        ),
        {"repeated_wound": "rolled_again"},
    ),
    "weapon effects": (
        fight(
            {
                "barbed": like(OAF, weapon=BARBED, armor=5, hp=40, regeneration=1),
                "cosh": like(OAF, {"defense": "block"}, weapon=COSH, attack=10, hp=40),
            },
            {
                "fencer": like(OAF, weapon={"damage": "d6", "balanced": True}, attack=13, armor=6, hp=40),
                "aimer": like(OAF, {"aim": "torso"}, weapon={**COSH, "balanced": True}, attack=13, hp=40),
            },
            max_rounds=6,
        ),
        {},
    ),
    "fire against lesser monsters": (
        fight(
            {"torch": like("witcher", weapon=TORCH, hp=70)},
            {
                "nekker": "nekker",
                "biter": like("ghoul", {"weapon": "bite", "strike": "strong"}),
                "damp": like("drowner", resistant=True),
            },
            distance=7,
        ),
        {},
    ),
    "greater monsters": (
        fight(
            {
                "werewolf": like("werewolf", {"second_weapon": "werewolf_bite"}),
                "griffin": like("griffin", {"second_weapon": "griffin_bite"}),
            },
            {
                "wyvern": like("wyvern", {"second_weapon": "wyvern_tail"}),
                "biter": like("wyvern", {"weapon": "wyvern_bite"}, hp=30),
                "golem": "golem",
            },
            distance=8,
            max_rounds=5,
        ),
        {"npc_strikes": False},
    ),
}


def attack(attacker, target, rulings=None, **keys):
    return {"attacker": attacker, "target": target, **keys}, rulings or {}


ATTACKS = {
    "from behind": attack(SOLDIER, OAF, **EXTRA, behind=True),
    "a feint from ambush": attack(SOLDIER, OAF, **EXTRA, feint=True, aim="head", ambush=True),
    "parried": attack(SOLDIER, OAF, **EXTRA, defense="parry", modifier=-3),
    "blocked": attack(SOLDIER, OAF, **EXTRA, defense="block", strike="strong", aim="arm"),
    "overkill": attack("witcher", "bandit", aim="torso"),
    "one blow of silver": attack(
        {"from": "witcher", "weapon": "witcher_silver_sword"}, "ghoul", strike="single", defense="reposition"
    ),
    "arrows at a shield": attack(
        {**SOLDIER, "weapon": "long_bow"}, {**SOLDIER, "shield": 1, "cover": 3}, **EXTRA, defense="block"
    ),
    "bleeding and poison": attack({**SOLDIER, "weapon": BARBED}, {**OAF, "armor": 6}, **EXTRA),
    "claws, then a bite at the head": attack(
        "werewolf",
        OAF,
        {"rear_blows": "first"},
        second_weapon="werewolf_bite",
        second_aim="head",
        behind=True,
    ),
    "a tail through layers": attack("wyvern", {**OAF, "armor": LAYERS}, **EXTRA, weapon="wyvern_tail"),
    "a long throw is parried": attack({**SOLDIER, "weapon": KNIFE}, OAF, defense="parry", distance=5),
    "kicking the helpless": attack({"brawling": 9, "weapon": "kick"}, "bandit", **EXTRA, defense="none"),
    "the other rulings": attack(
        "bandit",
        {**SOLDIER, "dodge": 7},
        {"npc_strikes": False, "critical_bonus": "multiplied", "fumble_counts_one": True},
        **EXTRA,
        behind=True,
    ),
}
