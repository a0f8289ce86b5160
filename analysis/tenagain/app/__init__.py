"""The local web app. Its one piece of state is a scenario's text, which every form edits."""
