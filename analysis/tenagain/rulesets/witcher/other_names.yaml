# The Hungarian article's names. Accents may be left out.
weapons:
  punch: [ököl, ütés]
  iron_long_sword: [vas hosszúkard]
  witcher_steel_sword: [acélkard, vaják acélkard]
armor:
  double_woven_hood: [duplán szőtt csuklya]
  double_woven_gambeson: [duplán szőtt zeke]
characters:
  witcher: [vaják, Haggei Luskar]
  bandit: [bandita]
