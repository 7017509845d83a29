import re
import shlex
from pathlib import Path

import pytest
import typer

from cardforge.cli.app import VERBS, app
from cardforge.engine.options import written
from cardforge.games import registry

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def prose(path):
    return re.sub(r"(?s)```.*?```|`[^`\n]*`", "", path.read_text("utf-8"))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", prose(path)):
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        assert target.is_file(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                link
            )


def unreal(text):
    """The commands and options in a page that cardforge does not have."""
    group = typer.main.get_command(app)
    for line in re.findall(r"(?ms)^```.*?^```|`[^`\n]*`", text):
        for typed in re.findall(r"(?m)(?:^|`|\$ )cardforge ([a-z-][^`#\n]*)", line):
            words = shlex.split(typed.replace("'", ""))
            command = group if words[0][0] == "-" else group.get_command(typer.Context(group), words[0])
            if command is None:
                yield words[0]
                continue
            options = {"--help", *(name for parameter in command.params for name in parameter.opts)}
            yield from (word for word in words if re.match(r"--?[a-z]", word) and word not in options)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_command_and_option_on_a_page_is_real(path):
    assert list(unreal(path.read_text("utf-8"))) == []


def test_a_command_or_option_that_does_not_exist_is_caught():
    text = "cardforge is a tool. Run `cardforge shuffle age`.\n```\n$ cardforge lint age --fix -x\n```\n"
    assert list(unreal(text)) == ["shuffle", "--fix", "-x"]


def test_the_architecture_names_every_folder_and_only_real_paths():
    package = ROOT / "cardforge"
    named = set(re.findall(r"`([a-z_]+/[\w/.]*)`", page("architecture.md")))
    assert [path for path in named if not (package / path).exists() and not (ROOT / path).exists()] == []
    folders = {file.parent.relative_to(package).as_posix() for file in package.glob("*/**/__init__.py")}
    assert {folder for folder in folders if not any(path.startswith(f"{folder}/") for path in named)} == set()


def test_every_command_is_listed():
    listed = re.findall(r"(?m)^\| `([a-z]+)[ `]", page("commands.md"))
    assert listed == [verb for verbs in VERBS.values() for verb in verbs]


def test_every_rule_option_is_listed_with_its_default():
    for spec in registry.games().values():
        for name, field in spec.options.model_fields.items():
            assert f"| `{name}` | `{written(field.default)}` |" in page("games.md")


def test_the_plugin_page_quotes_the_example():
    source = (ROOT / "examples" / "skirmish" / "skirmish.py").read_text("utf-8")
    *quoted, _ = re.findall(r"(?s)```python\n(.*?)```", page("plugins.md"))
    assert len(quoted) > 4
    assert [block for block in quoted if block not in source] == []


def test_the_python_example_runs(capsys):
    exec(re.search(r"(?s)```python\n(.*?)```", page("commands.md"))[1], {})
    assert capsys.readouterr().out.startswith("0 20 0.")
