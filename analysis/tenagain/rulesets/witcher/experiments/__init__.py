"""The experiment blocks: each a form, a scene and a trial."""
