site_name: shedding
site_description: A rules engine for shedding card games
theme:
  name: material
  custom_dir: playground/theme
  font: false  # The site asks nothing of any other host.
  favicon: assets/favicon.svg
  icon: {logo: material/cards-playing}
  features: [content.code.copy, navigation.footer, navigation.tabs, navigation.top]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

extra_css: [assets/manual.css]
hooks: [docs/assets/hooks.py]
exclude_docs: |
  *.py
  __pycache__/

plugins:
  - search:
      # So that `error[stuck]` and `game.why_not(` find their words.
      separator: '[\s\-,:;!=\[\](){}"`/]+|\.(?!\d)|&[lg]t;'

markdown_extensions:
  - pymdownx.highlight: {pygments_lang_class: true}
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  anchors: warn

nav:
  - Start:
      - Start here: index.md
      - command-line.md
      - upgrading.md
  - Embed:
      - embedding.md
      - presenting.md
      - translating.md
      - pettingzoo.md
      - api.md
      - save-format.md
      - From other languages:
          - protocol.md
          - typescript.md
          - game-engines.md
  - Write rules:
      - tutorial.md
      - cookbook.md
      - Language:
          - language/index.md
          - language/expressions.md
          - language/moves.md
          - language/shapes.md
          - language/round.md
          - language/matches.md
          - language/composing.md
          - language/secrecy.md
          - language/words.md
          - language/examples.md
          - language/properties.md
          - language/chance-and-limits.md
          - language/grammar.md
      - Families:
          - families/climbing.md
          - families/matching.md
          - families/melding.md
  - Validate:
      - validating.md
      - explaining.md
      - measuring.md
      - mutation.md
      - Diagnostics:
          - diagnostics/index.md
          - diagnostics/loading.md
          - diagnostics/static.md
          - diagnostics/play.md
          - diagnostics/proof.md
  - Games:
      - games/ill-be-back.md
      - games/rummy.md
      - games/rummy-classic.md
      - games/president.md
      - games/big-two.md
      - games/dou-dizhu.md
      - games/tien-len.md
      - games/daifugo.md
      - games/guandan.md
      - games/crazy-eights.md
      - games/mau-mau.md
      - games/uno-style.md
      - games/switch.md
      - games/sevens.md
      - games/gin-rummy.md
      - games/rummy-500.md
      - games/contract-rummy.md
      - games/canasta.md
      - games/palace.md
      - games/cheat.md
      - games/durak.md
      - House rules:
          - house-rules/climbing.md
          - house-rules/matching.md
          - Melding house rules: house-rules/melding.md
          - Palace and Durak: house-rules/palace-and-durak.md
  - Playground: playground.md
  - Maintain:
      - architecture.md
      - Performance: performance.md
      - development.md
