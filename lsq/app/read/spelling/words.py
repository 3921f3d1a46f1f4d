"""The words of headings and labels that say what a column or a row is."""

import re
import unicodedata

_TIME_UNITS = {
    "year": "year yr jahr annee an ano anno jaar ar aar rok vuosi ev yil tahun fy"
    " год рік 年 年度 年份 연도",
    "quarter": "quarter qtr quartal trimestre kwartaal kvartal kwartał квартал 四半期 季度",
    "month": "month mo mon mth monat mois mes mese maand manad maned miesiac месяц 月 月份",
    "week": "week wk woche kw semaine semana settimana vecka uge uke tydzien неделя 週 周",
    "day": "day tag jour dia giorno dag dzien день 日",
    "hour": "hour hr stunde heure hora ora uur час",
    "minute": "minute min minuto",
    "second": "second sec sekunde seconde segundo",
}
TIME_UNITS = {word: unit for unit, words in _TIME_UNITS.items() for word in words.split()}
_PLURALS = {"jahre": "year", "tage": "day", "stunden": "hour", "wochen": "week", "meses": "month"}
_SYMBOLS = {"s": "second", "h": "hour", "d": "day", "y": "year", "ms": "millisecond"}
TIME = {"time", "t", "zeit", "temps", "tiempo", "tempo", "tijd", "tid", "czas", "время", "時間"}
TIME |= {"时间", "elapsed", "timestamp", "datetime", "uhrzeit"}
DATE = {"date", "datum", "fecha", "dato", "дата", "日付", "日期"}
RATE = {"per", "a", "pro", "par", "por", "max"}  # as in "Visits per year"

_MONTHS = """january januar janvier enero gennaio janeiro januari janner
    february februar fevrier febrero febbraio fevereiro februari
    march marz maerz mrz mars marzo marco maart mrt marts
    april avril abril aprile
    may mai mayo maggio maio mei maj
    june juni juin junio giugno junho
    july juli juillet julio luglio julho
    august aout agosto augustus augusti
    september septembre septiembre settembre setembro
    october oktober octobre octubre ottobre outubro
    november novembre noviembre novembro
    december dezember decembre diciembre dicembre dezembro desember"""
MONTHS = {
    name[:cut]: month
    for month, names in enumerate(_MONTHS.splitlines(), 1)
    for name in names.split()
    for cut in (3, 4, 10)
    if name[:cut] != "jui"  # juin or juillet
}

ERROR_BAR = (
    r"sigma\w?|σ\w?|sd|se|sem|st ?dev|std(dev|err)?|deviation|[xy]?err(ors?|eur|ore)?|unc|δ ?y|dy"
    r"|uncertaint(y|ies)|(mess)?fehler|(mess)?unsicherheit|incertitude|incertidumbre"
)
UNIT = (
    r"[kcmµμnd]?[mgl]|[kmµμn]?s|[kMGT]i?[Bb]|[kMGTm]?(W|Wh|V|A|J|N|Hz|Pa|Ω)|m?L|°[CF]?|K|%|h|t|lbs?"
    r"|oz|ft|mi|ppm|ppb|m?mol|mph|k?m/[sh]|[kc]?m[23²³]|[$£€¥]|USD|EUR|GBP"
    r"|(?i:(year|yr|month|week|day|hour|hr|min|minute|sec|second|metre|meter|mile|gram|tonne)s?)"
)
_NARROW = str.maketrans("（）［］【】〔〕／", "()[][][]/")
_HEADED_UNIT = rf"\s*(?:[(\[](?:in )? *((?:1/|[^\d()\[\]])[^()\[\]]*?) *[)\]]|/ ?({UNIT}))$"
_NO_QUANTITY = r"(?i)(.*[-+*/×\s])?(ln|lg|log\w{0,2}|exp|sqrt|√|sin|cos|tan)|[\d.]*|.*[-*/×]"


def folded(text: str) -> str:
    """Text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", parts))


def narrow(text: str) -> str:
    """Text with plain brackets and slashes for the wide ones of Chinese and Japanese keyboards."""
    return text if text.isascii() else text.translate(_NARROW)


def without_brackets(heading: str) -> str:
    """A heading less whatever may be a unit or a remark."""
    return re.sub(r"\([^()]*\)|\[[^][]*\]| / ?\S+$", " ", narrow(heading))


def words_of(heading: str) -> list[str]:
    """The words of a heading, without its unit."""
    bare = without_brackets(heading[:200])
    return re.findall(r"[^\W_]+", folded(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", bare)))


def split_unit(heading: str) -> tuple[str, str]:
    """The quantity and the unit of "Mass (kg)", "Mass [kg]" or "Mass / kg".

    There is none in ln(k), 1/L, v(t) or "Sales (Worldwide)".
    """
    plain = narrow(heading)
    if len(heading) > 200 or not (found := re.search(_HEADED_UNIT, plain)):
        return heading, ""
    quantity, unit = heading[: found.start()], found[1] or found[2]
    is_name = re.fullmatch("[A-Z][a-z]{3,}", unit) and not re.fullmatch(UNIT, unit)
    is_formula = re.fullmatch(_NO_QUANTITY, quantity) or re.fullmatch(r"\w\([tx]\)", plain)
    return (heading, "") if is_name or is_formula else (quantity, unit)


def unit_of(heading: str) -> str:
    return split_unit(heading)[1]


def short_unit(unit: str) -> str:
    """The unit, unless it is a remark too long to follow every number."""
    return unit if re.fullmatch(r"((thousand|million|billion) )?\S{1,10}", unit) else ""


def time_unit(word: str) -> str | None:
    """The unit of time that a word names, in the singular and in English."""
    plain = folded(word)
    single = TIME_UNITS.get(plain) or TIME_UNITS.get(plain.removesuffix("s"))
    return single or _PLURALS.get(plain) or _SYMBOLS.get(word)


def calendar_word(heading: str) -> str:
    """The unit, or "date", that a heading plainly names: "Model year", not "First year sales"."""
    words = [word for word in words_of(heading) if word not in ("no", "number")] or [""]
    if len(words) > 1 and (words[0] in DATE or re.match(r"of|end|\w+ed$|built", words[1])):
        words = words[:1]
    if {*words[:-1]} & {*RATE, "to", "this", "last", "next", "each", "first", "previous"}:
        return ""
    return "date" if words[-1] in DATE else TIME_UNITS.get(words[-1], "")


def names_time(heading: str) -> bool:
    """Whether a heading is like Day, Time (s) or Days since launch, and not Hours studied."""
    words = [word for word in words_of(heading) if word not in ("no", "number", "in", "of", "the")]
    if words == ["t"]:  # T is a temperature, or the period of a pendulum
        unit = unit_of(heading)
        return heading.startswith("t") and (not unit or bool(time_unit(unit)))
    if words[1:2] in (["since"], ["after"], ["from"], ["ending"]):
        return bool(time_unit(words[0])) or words[0] in TIME
    moments = TIME | TIME_UNITS.keys() | DATE
    only_time = all(word in moments or time_unit(word) for word in words)
    return only_time and bool(moments & set(words)) and words not in (["min"], ["second"])


def is_error_bar(heading: str) -> bool:
    """Whether a heading names an uncertainty, and not a weight that is made from one."""
    named = "±" in heading or any(re.fullmatch(ERROR_BAR, word) for word in words_of(heading))
    return named and not re.search(r"(?i)1 ?/|weight|inv|\^ ?-", heading)
