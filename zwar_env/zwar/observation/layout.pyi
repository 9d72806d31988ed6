from zwar_env.core.ruleset import Layout

LAYOUT: Layout
