title: Do Signs change which monsters a lone witcher can take?
answer: >
  No. When both sides play well, he beats a werewolf {good play.the witcher.win where he knows: no Sign} of the time with
  no Sign, {good play.the witcher.win where he knows: Quen} if he may cast Quen, and
  {good play.the witcher.win where he knows: a master's Igni} with a master's Igni, as the tactics found then cast no Sign. Between passive fighters who cast by a
  fixed plan, no Sign lets him usually beat anything larger than a nekker, a ghoul or a drowner. This is for our version
  of Quen and Igni, at 2 STA each.
description: >
  The witcher is the article's, with a silver sword, and each monster fights alone. Quen is a shield of 10 points that
  a blow meets before armor. Igni deals 2d6 less armor, and may set its target burning. He casts Quen in the first
  round, or Igni every other turn, in place of a strike. Or he pays 3 STA more to renew Quen as his extra action,
  which he could also spend on an extra strike. We leave out the other Signs, potions and oils.
ruleset: witcher
run: {trials: 20000}
rules:
  target_armor: {when: target.quen > 0, then: value + target.quen}
  damage_dealt: {when: target.quen > 0, do: "target.quen = max(0, target.quen - rolled)"}
  conditions:
    just_cast: {}
    burning: {rules: {triggers: {turn_start: "hurt(me, 3)"}}}
catalog:
  characters:
    quen_witcher:
      from: witcher
      numbers: {quen: 0}
      rules:
        actions:
          cast_quen:
            needs: me.quen = 0 and me.sta_left > 2
            when: round = 1
            do: |
              me.sta_left -= 2
              me.quen = 10
    quick_quen_witcher:
      from: witcher
      numbers: {quen: 0}
      tactics: {extra_action: false}
      rules:
        actions:
          quen_as_extra_action:
            cost: 0
            needs: me.quen = 0 and me.sta_left > 5
            when: me.sta_left >= 15
            do: |
              me.sta_left -= 5
              me.quen = 10
    igni_witcher:
      from: witcher
      numbers: {spell_casting: 5}
      rules:
        actions:
          cast_igni:
            needs: me.sta_left > 2
            when: not me.just_cast
            do: |
              me.sta_left -= 2
              me.just_cast = 1
              let casting = check(me.will + me.spell_casting)
              for foe in enemies limit 2:
                if casting > (if foe.stunned then undefended else check(foe.dodge_now)):
                  hurt(foe, 2d6 - foe.sp)
                  if chance(50%): foe.burning = 3
parts:
  good play:
    title: Against a werewolf, when both sides play well
    fight:
      play: best
      sides:
        the witcher:
          witcher: {from: witcher, weapon: witcher_silver_sword}
        lair:
          monster: werewolf
    vary:
      he knows:
        no Sign: {}
        Quen: {witcher.from: quen_witcher}
        a master's Igni: {witcher.from: igni_witcher, witcher.numbers.spell_casting: 10}
        Quen, in place of the extra strike: {witcher.from: quick_quen_witcher}
    claims:
      - says: When both sides play well, no Sign gains him more than two points against a werewolf
        metric: the witcher.win
        at_most: {he knows: no Sign}
        within: 2%
  passive:
    title: Against each monster, between passive fighters who cast by a fixed plan
    fight:
      play: plain
      sides:
        the witcher:
          witcher: {from: witcher, weapon: witcher_silver_sword}
        lair:
          monster: nekker
    sweep:
      monster.from: [nekker, ghoul, drowner, werewolf, golem, wyvern, griffin]
    vary:
      plan:
        sword alone: {}
        extra strike: {witcher.tactics.extra_action: true, witcher.tactics.stamina_reserve: 10}
        Quen first: {witcher.from: quen_witcher}
        extra Quen: {witcher.from: quick_quen_witcher}
        Igni: {witcher.from: igni_witcher}
        master's Igni: {witcher.from: igni_witcher, witcher.numbers.spell_casting: 10}
    claims:
      - name: sword
        says: With the sword alone, a werewolf, a golem, a wyvern or a griffin usually beats him
        metric: the witcher.win
        of: {plan: sword alone, monster.from: [werewolf, golem, wyvern, griffin]}
        at_most: 50%
      - name: action
        says: A Sign that takes his action lets him usually beat one of those four
        metric: the witcher.win
        of: {plan: [Quen first, Igni, master's Igni], monster.from: [werewolf, golem, wyvern, griffin]}
        at_least: 50%
        in: some
        expect: fails
      - name: extra
        says: With Quen as his extra action, he usually beats a werewolf or a golem
        metric: the witcher.win
        of: {plan: extra Quen, monster.from: [werewolf, golem]}
        at_least: 50%
        expect: fails
      - name: fliers
        says: Whatever he casts, a wyvern or a griffin usually beats him
        metric: the witcher.win
        of: {plan: [Quen first, extra Quen, Igni, master's Igni], monster.from: [wyvern, griffin]}
        at_most: 50%
      - name: strike
        says: Against those four, Quen is a better use of the extra action than a strike
        metric: the witcher.win
        where: {monster.from: [werewolf, golem, wyvern, griffin]}
        of: {plan: extra Quen}
        at_least: {plan: extra strike}
        expect: fails
      - name: small
        says: Whatever he casts, he beats a nekker, a ghoul or a drowner nine times in ten
        metric: the witcher.win
        of: {plan: [Quen first, extra Quen, Igni, master's Igni], monster.from: [nekker, ghoul, drowner]}
        at_least: 90%
    plots:
      - {kind: bars, metric: the witcher.win, x: monster.from}
