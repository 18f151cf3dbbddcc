"""Makes up templates from a seed. Most are well typed, so that they get far enough to test much."""
import random, re

# In a rule, <kind> stands for another rule. Alternatives are divided by " ; ".
LEAVES = {
    "str": r"""s ; 'a' ; '' ; "it's" ; 'a,b,,c' ; ' A b\n c ' ; 'x\ty\\' ; '\d+\x41\u00e9\101' ; 'ßé😀' ; '12' ; ' -3.5 ' ; '1_0' ; '1e3' ; 'a' "b" ; '}} %}' ; '\xa0z\x1f' ; 'false' ; 'decimal(10,2)' ; 'q\'"'""",
    "int": "n ; 0 ; 1 ; 2 ; -1 ; -7 ; 10 ; 1_000 ; true ; m.a",
    "float": "0.5 ; 2.5 ; -0.0 ; 1e16 ; 2.675 ; 0.1 ; -7.25 ; 1e-5 ; 2e23 ; 3.0",
    "bool": "yes ; true ; False",
    "list": "xs ; [] ; [3, 1, 2] ; ('a',) ; () ; (1, 'a') ; ['b', 'A', 'a',] ; [0.1, 0.2, 1] ; [[2, 'x'], [1, 'y']] ; [none, 0, ''] ; range(3)",
    "map": "m ; {} ; {'k': 1, 'items': 2} ; {1: 'x', 0: 'y'} ; rows[0] ; {'B': 1, 'a': {'c': 2}}",
    "time": "logical_date ; data_interval_end ; macros.datetime(2024, 1, 31) ; macros.datetime(2023, 12, 31, 23, 5, 9, 120) ; logical_date.in_timezone('America/New_York') ; logical_date.add(days=239).in_tz('America/New_York')",
    "span": "macros.timedelta(1) ; macros.timedelta(hours=-5.5)",
    "any": "none ; gone ; m.gone ; <str> ; <int> ; <list>",
}
RULES = {
    "any": "<str> ; <str> ; <int> ; <float> ; <bool> ; <list> ; <map> ; <any> if <any> ; <any> if <bool> else <any> ; <any> or <any> ; <any> and <any> ; <any>|default(<any>) ; <any>|d(<any>, true) ; <list>[<int>] ; <list>.0 ; <map>[<any>] ; <map>.<attribute> ; <any>.<attribute>|default('none') ; <map>.get(<any>) ; <map>.get(<str>, <any>) ; <items>|<first|last|min|max|sum> ; rows|<min|max|sum>(attribute='id') ; <items>|max(case_sensitive=true) ; namespace(a=<any>).a ; <any>|safe",
    "str": "<any> ~ <any> ; <str> + <str> ; <str> * <int> ; <int> * <str> ; <str>[<int>] ; <str>[<int>:] ; <str>[:<int>] ; <any>|<upper|lower|capitalize|trim|string> ; <str>|safe|trim ; <str>|trim(<str>) ; <str>.<upper|lower|capitalize|strip|lstrip|rstrip>() ; <str>.<strip|lstrip|rstrip>(<str>) ; <any>|replace(<str>, <any>) ; <str>.replace(<str>, <str>, <int>) ; <str>.zfill(<int>) ; <str>.join(<items>) ; <items>|join(<any>) ; rows|join(',', 'id') ; <str>|indent ; <str>|indent(<int>, <bool>) ; <str>|reverse ; <percent> % <any> ; <percent> % (<int>, <float>) ; <percent>|format(<any>) ; <braces>.format(<any>, <int>, x=<float>)",
    "int": "<int> <+|-|*|//|%> <int> ; -<int> ; +<int> ; <any>|int ; <str>|int(7) ; <items>|<length|count> ; <int>|abs ; <int>|round(<int>)",
    "float": "<number> <+|-|*|/|//|%> <number> ; -<float> ; <any>|float ; <float>|abs ; <float>|round ; <float>|round(<int>) ; <number>|round(<int>, '<ceil|floor|common>')",
    "number": "<int> ; <float>",
    "bool": "<any> <==|!=> <any> ; <number> <order> <number> ; <str> <order> <str> ; <list> <order> <list> ; <int> <order> <int> <order> <int> ; not <any> ; <any> <in|not in> <items> ; <str> in <str> ; <any> is <test> ; <any> is not <test> ; <items> is <test> ; <int> is <odd|even> ; <number> is divisibleby <int> ; <int> is <eq|ne|lt|le|gt|ge|equalto|lessthan|greaterthan>(<int>) ; <any> is in <list> ; <str>.<startswith|endswith>(<str>) ; <str>.endswith(('b', 'c')) ; <str>.isdigit()",
    "list": "[<any>, <any>] ; (<any>, <any>) ; <items>|list ; <items>|list ; <list> + <list> ; <list>[<int>:<int>] ; <items>|sort ; <items>|sort(<bool>, <bool>) ; rows|sort(attribute='id') ; <map>|dictsort ; <map>|dictsort(by='value', reverse=true) ; <str>.split() ; <str>.split(<str>) ; <str>.split(<none|','>, <int>)",
    "items": "<list> ; <list> ; <str> ; <map> ; <map>.<keys|values|items>() ; <map>|items ; range(<int>, <int>) ; range(<int>, <int>, <int>) ; <items>|<reverse|unique|select|reject> ; <items>|map('<upper|string|int|length>') ; <items>|map('replace', 'a', <str>) ; <items>|<select|reject>('<test>') ; <items>|<select|reject>('<eq|!=|in|gt>', <any>) ; rows|map(attribute='<id|name|name.0>') ; rows|map(attribute='name', default=<any>) ; <items>|map(attribute=0) ; rows|<selectattr|rejectattr>('key') ; rows|<selectattr|rejectattr>('name', 'defined') ; rows|unique(attribute='key')",
    "map": "{<str>: <any>, <any>: 1} ; dict(a=<any>) ; dict(<map>, b=<any>) ; dict(<items>)",
    "attribute": "a ; k ; items ; name ; title ; count ; real ; pop ; __class__",
    "order": "< ; <= ; > ; >=",
    "test": "defined ; undefined ; none ; true ; false ; boolean ; string ; number ; integer ; float ; mapping ; iterable ; sequence",
    "percent": "'%s' ; '%d%%' ; '%03d' ; '%.2f' ; '%02d %.1f' ; '%s %s' ; '%5s' ; '%' ; 'x'",
    "braces": "'{}' ; '{} {:03d}' ; '{1}{0}{x:.1f}' ; '{{{}}}' ; '{0}{}' ; '{:s}' ; '{:d}' ; '{' ; '}' ; '{x}{:.0f}'",
    "time": "<time> <+|-> <span> ; <time> <+|-> <span> ; <span> + <time> ; <time>.<add|subtract>(<unit>=<amount>) ; <time>.add(days=<amount>, hours=<amount>) ; <time>.<start_of|end_of>('<hour|day|week|month|year>') ; <time>.replace(<day|hour|month|microsecond>=<1|2|10|31>) ; <time>.date() ; <time>.in_timezone('<UTC|Europe/Berlin|Asia/Kolkata|America/New_York|UTC+3>') ; macros.datetime.strptime(<time>.strftime(<=format>), <=format>) ; macros.datetime.strptime(<stamp>, <format>)",
    "span": "macros.timedelta(<days|hours|minutes|weeks|seconds>=<amount>) ; macros.dateutil.relativedelta.relativedelta(<unit>=<amount>) ; macros.dateutil.relativedelta.relativedelta(months=<amount>, day=<1|31>) ; <span> * <int> ; -<span> ; <time> - <time>",
    "unit": "years ; months ; weeks ; days ; days ; hours ; hours ; minutes ; seconds",
    "amount": "0 ; 1 ; 1 ; -1 ; 2 ; 24 ; 25 ; -30 ; 1.5",
    "format": "'%Y-%m-%d' ; '%Y%m%d%H%M%S' ; '%Y-%m-%dT%H:%M:%S%z' ; '%Y-%m-%d %H:%M:%S.%f' ; '%d/%m/%y %I%p' ; '%a %b %d %Y' ; '%A, %B %Y' ; '%Y-%j' ; '%F %T' ; '%U %W %V %G %w %u %%' ; '%-d.%-m. %e' ; '%s' ; '%Y%m%d'",
    "stamp": "ds ; ts ; ds_nodash ; '2024-3-9' ; '202431' ; '2024-02-30' ; '2024-03-01T01:02:03Z' ; '2024-03-01t01:02:03-0530' ; '2024-03-01  1:2:3.5' ; '9/3/69 12am' ; '2023-366'",
    "dated": "<time> ; <time> ; <time>|<ds|ds_nodash|ts|ts_nodash|ts_nodash_with_tz> ; <time>.strftime(<format>) ; <time>.<year|month|day|hour|minute|second|microsecond|quarter|int_timestamp> ; <time>.<isoformat|weekday|isoweekday|timestamp|to_date_string|to_datetime_string>() ; <time>.isoformat(' ') ; <time>.format('<YYYY-MM-DD|YYMD|YYYY[-T]HH:mm:ss|YYYY-MM-DDTHH|Do MMM|%Y>') ; <time> <order> <time> ; <time> == <time> ; (<time> - <time>).<days|seconds|total_seconds()> ; <span>.<days|seconds|total_seconds()> ; not <span> ; '{:%Y/%m} {}'.format(<time>, <time>) ; macros.ds_add(<stamp>, <amount>) ; macros.ds_format(<stamp>, <format>, <format>) ; var.value.<full|limit|gone>|default(1) ; var.value.get('<full|gone>', <any>) ; not var.<value.full|json.cfg.on> ; params.<db|gone> is defined",
    # Tags use few names, so that scopes clash often.
    "name": "a ; b ; n ; s",
    "value": "<name>|default('u') ; <name>|d('u') ~ 1 ; <name> is defined ; n ; 1 ; 'v' ; 0 ; acc|d([])|length ; loop.<index|index0|first|last|length|revindex|revindex0|cycle(1, 2)> if loop is defined else 'no loop'",
    "source": "xs ; [1, 2] ; [] ; 1, 2 ; 'ab' ; m ; xs|reject('in', acc|d([])) ; acc|d(xs) ; g|d(xs)",
    "file": "'part' ; 'part' ; 'lib' ; 'gone' ; ['gone', 'part']",
    "context": " ;  ; with context ; without context",
    "arguments": " ; <value> ; <value> ; <value>, <value> ; <value>, b=<value> ; a=<value> ; 1, 2, 3 ; z=1",
    "parameters": " ; a ; a, b=<value> ; a=<value>, b=a ; a=b|d(5), b='x,y' ; n=n|d(0)",
    "body": "<tag> ; <tag><tag> ; <text><tag><text> ; <tag><text><tag><tag>",
    "text": "x ; \n ;  y \n  ; \t ; \r\n ; {x ; } ; ${x} ; \xa0 ; -- z\n",
    "simple": "<text> ; {{ <value> }} ; {{ <value> }} ; {{ <value>, 1 }} ; {% set <name> = <value> %} ; {% set <name> = <value> %} ; {% set a, b = <value>, <value> %} ; {% set (a, b), n = 'ab', 1 %} ; {% set acc = [] %} ; {% do (acc|d([])).<append('a')|append('c')|extend('B')> %} ; {% do m.update(<{'a': 5}|c=1>) %} ; {% set ns = namespace(v=0) %} ; {% if ns is defined %}{% set ns.v = ns.v + 1 %}{{ ns.v }}{% endif %} ; {% set g = xs|<select|reverse|list> %} ; {# {{ x #} ; {% raw %} {{ x }} {% endraw %} ; {{ f(<arguments>) if f is defined }} ; {{ lib.f(<arguments>) if lib is defined and lib.f is defined }} ; {{ lib.<name>|d('u') if lib is defined }} ; {{ 1 if n|d(1) else 1|unknown }}",
    "inmacro": " ;  ;  ; {{ caller() if caller is defined }} ; {{ varargs }}{{ kwargs }}",
    "tag": "<simple> ; <simple> ; <simple> ; <simple> ; {% if <value> %}<body>{% endif %} ; {% if <value> %}<body>{% else %}<body>{% endif %} ; {% if <value>: %}<body>{% elif <value> %}<body>{% endif %} ; {% if 0 %}{% elif <value> %}<body>{% else %}<body>{% endif %} ; {% for <name> in <source> %}<body>{% endfor %} ; {% for <name> in <source> if <value> %}<body>{% else %}<body>{% endfor %} ; {% for a, b in m.items() %}<body>{% endfor %} ; {% set <name> %}<body>{% endset %} ; {% set <name> | upper %}<body>{% endset %} ; {% with <name> = <value>, b = <value> %}<body>{% endwith %} ; {% filter upper|replace('X', <value>) %}<body>{% endfilter %} ; {% macro f(<parameters>) %}<inmacro><body>{% endmacro %} ; {% macro w() %}({{ caller(<value>) }}){% endmacro %}{% call(a) w() %}<body>{% endcall %} ; {% block <a|b|c> <|scoped> %}<body>{{ super() if super is defined }}{% endblock %} ; <load>",
    "load": "{% include <file> <|ignore missing> <context> %} ; {% import 'lib' as lib <context> %} ; {% from 'lib' import f, a as b <context> %}",
    "child": "<simple>{% extends 'base' %}<simple>{% block a %}<body>{{ super() }}{% endblock a %}<tag> ; {% if <value> %}{% extends 'base' %}{% endif %}<body>",
    "lib": "<simple>{% macro f(<parameters>) %}<body>{% endmacro %}<simple>",
    "base": "<simple>[{% block a %}<body>{% endblock %}]<tag>",
}
VALUES = ("str", "int", "float", "bool", "list", "map", "items", "any", "time", "span")
DAMAGE = ["{{", "}}", "{%", "%}", "{#", "(", ")", "]", ",", "'", "|", "-", "+", "=", ".", ":", " if ", " is ", " not ",
          " in ", "!", "&&", "0", "{% else %}", "{% endif %}", "{% else if n %}", "{% break %}", "|nope", "(1)", "\\", ""]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.loads = True

    def expand(self, kind, depth):
        if kind not in RULES:
            return self.random.choice(kind.split("|"))
        if kind in VALUES and self.random.random() < 0.02:
            kind = self.random.choice(VALUES[:8])
        if (kind == "tag" and depth <= 0) or (kind == "load" and not self.loads):
            kind = "simple"
        is_leaf = kind in LEAVES and (depth <= 0 or self.random.random() < 0.2)
        rule = self.random.choice((LEAVES if is_leaf else RULES)["list" if kind == "items" and depth <= 0 else kind].split(" ; "))
        same = {}

        def part(found):
            if found[1].startswith("=f"):
                return same.setdefault(found[1], self.expand(found[1][1:], 0))
            text = self.expand(found[1], depth - (kind != "body"))
            # Leaving out some brackets tests the precedence of the operators.
            return f"({text})" if found[1] in VALUES + ("number",) and re.search(r"[ |-]", text) and self.random.random() < 0.9 else text

        return re.sub(r"<(?![ ]|= |=$)([^<>]+)>", part, rule)

    def with_whitespace_control(self, text):
        sign = lambda: self.random.choice(["", "", "", "", "", "-", "-", "+"])
        text = re.sub(r"(\{[{%#]) ", lambda found: found[1] + sign() + self.random.choice([" ", " ", "\n"]), text)
        return re.sub(r" ([%#]}|}})", lambda found: " " + sign().replace("+", "+" * (found[1] != "}}")) + found[1], text)

    def damaged(self, text):
        start = self.random.randrange(len(text) + 1)
        return text[:start] + self.random.choice(DAMAGE) + text[start + self.random.choice([0, 0, 1, 3]):]

    def case(self):
        """Returns a language, a template, and the files that it uses."""
        kind = self.random.choice(["any", "any", "any", "any", "dated", "dated", "body", "body", "body", "child"])
        self.loads = True
        template = self.expand(kind, self.random.choice([1, 2, 2] if kind in ("body", "child") else [2, 2, 3]))
        template = "{{ %s }}" % template if kind in ("any", "dated") else self.with_whitespace_control(template)
        if self.random.random() < 0.15:
            template = self.damaged(template)
            if kind == "any":
                template = self.random.choice(["%s", "{%% if false %%}%s{%% endif %%}"]) % template
        self.loads = False
        files = {name: self.expand("body" if name == "part" else name, 1) + self.random.choice(["", "\n", "\n\n"])
                 for name in ("lib", "part", "base") if f"'{name}'" in template}
        return "airflow2" if kind == "dated" or self.random.random() < 0.3 else "jinja", template, files
