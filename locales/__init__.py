"""The gettext catalogues: a folder for each language, with a file for each package."""
