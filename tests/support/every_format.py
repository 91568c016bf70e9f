"""Some texts as a file of each format: `WRITERS[name](texts, sources)`."""

import re

from tests.support import resource_files as build
from tests.support.resource_files import as_json


def each_line(pattern, head="", foot=""):
    return lambda texts, _: (
        head + "".join(pattern.format(n=n, text=text) for n, text in enumerate(texts)) + foot
    )


def bilingual(pattern, head, foot=""):
    def write(texts, sources):
        rows = enumerate(zip(texts, sources, strict=True))
        return (
            head + "".join(pattern.format(n=n, text=text, source=source) for n, (text, source) in rows) + foot
        )

    return write


def markdown(texts, _):
    return "".join(re.sub(r"https:\S+", r"[Wiki](\g<0>)", text) + "\n\n" for text in texts)


def xcstrings(texts, sources):
    units = [
        {"en": build.unit(source), "de": build.unit(text)}
        for text, source in zip(texts, sources, strict=True)
    ]
    strings = {f"k{n}": {"localizations": each} for n, each in enumerate(units)}
    return as_json(sourceLanguage="en", version="1.0", strings=strings)


JSON = each_line('\t"k{n}" :  "{text}",\n', "{\n", '"z": "\\u00e4 \\/"}')
SCRIPT = each_line("  k{n}: '{text}', // é\n", "export default {\n", "}\n")
CUES = "{n}\n00:00:0{n}.000 --> 00:00:0{n}.900\n{text}\n\n"
PLURAL = "<key>k{n}</key><dict><key>NSStringLocalizedFormatKey</key>\n<string>{text}</string></dict>\n"
WRITERS = {
    "android": each_line('<string name="k{n}">{text}</string> <!-- é -->\n', "<resources>\n", "</resources>"),
    "json": JSON,
    "jsonc": JSON,
    "json5": JSON,
    "arb": JSON,
    "properties": each_line("k{n} : {text} \\u00e4\n"),
    "po": bilingual('#: é.c\nmsgid "{source}"\nmsgstr ""\n"{text}"\n\n', build.po("")),
    "xliff": bilingual(
        '<trans-unit id="{n}"><source>{source}</source>\n<target>{text}</target></trans-unit>\n',
        '<xliff version="1.2"><file source-language="en" target-language="de"><body>\n',
        "</body></file></xliff>",
    ),
    "qt": bilingual(
        "<message><source>{source}</source>\n<translation>{text}</translation></message>\n",
        '<TS version="2.1" language="de"><context><name>A</name>\n',
        "</context></TS>",
    ),
    "yaml": each_line("k{n}:   '{text}' # é\n"),
    "strings": each_line('/* é */\n"k{n}"= "{text}";\n'),
    "stringsdict": each_line(PLURAL, "<plist><dict>\n", "</dict></plist>"),
    "xcstrings": xcstrings,
    "resx": each_line('<data name="k{n}"><value>{text}</value></data>\n', "<root>\n", "</root>"),
    "fluent": each_line("k{n} = {text}\n"),
    "ini": each_line("k{n}  = {text}\n", "; é\n[main]\n"),
    "toml": each_line('k{n} = "{text}" # é\n'),
    "javascript": SCRIPT,
    "typescript": SCRIPT,
    "php": each_line("  'k{n}' => '{text}', // é\n", "<?php\nreturn [\n", "];\n"),
    "srt": each_line(CUES.replace(".", ",")),
    "vtt": each_line(CUES, "WEBVTT\n\n"),
    "html": each_line("<p>{text}</p>\n"),
    "markdown": markdown,
    "mdx": markdown,
}
