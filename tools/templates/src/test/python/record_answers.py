"""Records what the real Jinja2 makes of templates, for RecordedAnswersTest.

    record_answers.py examples.txt > ../resources/examples.tsv
    record_answers.py SEED COUNT   > ../resources/generated.tsv

It needs Jinja2, Pendulum and dateutil (Debian: python3-jinja2, python3-pendulum). Each line of
the output holds the language, the answer ("=" and the text, or "!" and the error), the template,
and then the name and the text of each other file.
"""
import datetime, os, sys, time, types, warnings

import dateutil.relativedelta, jinja2, jinja2.sandbox, pendulum

from generator import Generator

# Pendulum 2 prints a T between the date and the time. Skep follows Pendulum 3.
pendulum.DateTime.__str__ = lambda self: self.isoformat(" ")
strptime = datetime.datetime.strptime
SPELLINGS = {
    "ds": lambda t: t.strftime("%Y-%m-%d"),
    "ds_nodash": lambda t: t.strftime("%Y%m%d"),
    "ts": lambda t: t.isoformat(),
    "ts_nodash": lambda t: t.strftime("%Y%m%dT%H%M%S"),
    "ts_nodash_with_tz": lambda t: t.isoformat().replace("-", "").replace(":", ""),
}
LIBRARY = {
    "lib": "{% set db = 'raw' %}{% macro q(x) %}'{{ x }}'{% endmacro %}"
           "{% macro day() %}{{ ds | default('no ds') }} {{ s | default('no s') }}{% endmacro %}\n",
    "part": "n = {{ n }} -- part\n",
    "base": "<{% block a %}A{% endblock %}|{% block b %}B{{ n }}{% endblock %}>\n",
}


class Variables:
    """Like Airflow's accessor, this raises for a Variable that is missing."""

    def __init__(self, **values):
        self._values = values

    def __getattr__(self, key):
        return self._values[key]

    def get(self, key, default=KeyError):
        return self._values[key] if default is KeyError else self._values.get(key, default)


class Sandbox(jinja2.sandbox.SandboxedEnvironment):
    def is_safe_attribute(self, obj, attr, value):
        return not jinja2.sandbox.is_internal_attribute(obj, attr)


def own_names():
    """RecordedAnswersTest gives Skep the same values."""
    return dict(n=3, s="web", yes=True, xs=["a", "B", "c"], m={"b": 2, "a": 1, "empty": ""},
                rows=[{"id": 2, "key": True, "name": "x"}, {"id": 1, "key": False}])


def airflow_names():
    start = pendulum.datetime(2024, 3, 9, 6, 30)
    macros = types.SimpleNamespace(
        datetime=datetime.datetime, timedelta=datetime.timedelta, dateutil=dateutil,
        ds_add=lambda ds, days: SPELLINGS["ds"](strptime(str(ds), "%Y-%m-%d") + datetime.timedelta(days)) if days else str(ds),
        ds_format=lambda ds, input_format, output_format: strptime(str(ds), input_format).strftime(output_format))
    return dict({name: spell(start) for name, spell in SPELLINGS.items()},
                logical_date=start, execution_date=start, data_interval_start=start,
                data_interval_end=start.add(days=1), macros=macros, params={"db": "web"},
                dag_run=types.SimpleNamespace(conf={}),
                var={"value": Variables(full="false", limit="10"), "json": Variables(cfg={"on": False})})


def record(language, template, files):
    airflow = language != "jinja"
    environment = Sandbox(loader=jinja2.DictLoader(files), undefined=jinja2.StrictUndefined,
                          extensions=["jinja2.ext.do"], cache_size=0 if airflow else 400)
    if airflow:
        environment.filters.update(SPELLINGS)
        environment.globals.update(own_names())
    try:
        answer = "=" + environment.from_string(template).render(airflow_names() if airflow else own_names())
    except Exception as error:
        answer = "!" + type(error).__name__
    fields = [language, answer, template] + [part for file in files.items() for part in file]
    escapes = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"})
    # An address in memory would make two recordings differ.
    if " at 0x" not in answer.lower():
        print("\t".join(field.translate(escapes) for field in fields))


def main(arguments):
    os.environ["TZ"] = "UTC"
    time.tzset()
    warnings.simplefilter("ignore")
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if len(arguments) == 1:
        with open(arguments[0], encoding="utf-8") as examples:
            for line in examples.read().splitlines():
                record("airflow2", line.replace("⏎", "\n"), {n: t for n, t in LIBRARY.items() if f"'{n}'" in line})
    else:
        generator = Generator(int(arguments[0]))
        for _ in range(int(arguments[1])):
            record(*generator.case())


if __name__ == "__main__":
    main(sys.argv[1:])
