import pytest

from scorekeeper.web.linking import (
    linked,
    slimmed,
    tightened_script,
    tightened_styles,
    with_short_names,
)


def test_comments_and_indents_go_but_addresses_in_strings_stay():
    source = '/** @type {A} */\n  // why\n  const a = /** @type {B} */ ("http://x");\n\n'
    assert slimmed(source) == 'const a =  ("http://x");'


@pytest.mark.parametrize(
    ("source", "tight"),
    [
        ("f({ a, b }, (c) => {\nconst d = a ?? b;\n});", "f({a,b},(c)=>{const d=a??b});"),
        (
            'return "x, y = { z; }" + `a, ${b ? `c, ` : ""}, d`;',
            'return"x, y = { z; }"+`a, ${b ? `c, ` : ""}, d`;',
        ),
        ("f(\n'a \", b',\n[1, 2,\n],\n);", "f('a \", b',[1,2]);"),
        ('a / b + c / d + " / "', 'a/b+c/d+" / "'),
        ('text.replace(/[, /"] +\\/ /g, " ")', 'text.replace(/[, /"] +\\/ /g," ")'),
        ("a - -b + +c", "a- -b+ +c"),
        ("get #a() {\nreturn $b;\n}\nelse\ngo();", "get #a(){return $b}else\ngo();"),
    ],
)
def test_a_script_loses_only_what_means_nothing(source, tight):
    assert tightened_script(source) == tight


def test_styles_keep_the_spaces_that_mean_something():
    source = '.a :is(b, c) > d {\ncontent: "; }";\ntop: calc(1px + 2%);\n}\n.e .f {\n}'
    assert tightened_styles(source) == '.a :is(b,c) > d{content:"; }";top:calc(1px + 2%)}.e .f{}'


def test_compound_names_are_shortened_everywhere_to_words_not_in_use():
    source = (
        "const MOST_ROWS = 1;\nfunction openMenu(Aa) {}\nconst plain = `${openMenu(...MOST_ROWS)}`;"
    )
    assert with_short_names(tightened_script(source)) == (
        "const Ab=1;function Ac(Aa){}const plain=`${Ac(...Ab)}`;"
    )


def test_local_and_private_names_are_shortened_too():
    script = "class A{#goTo(){let isOn=this.#goTo;return[isOn,`#history`]}}"
    assert with_short_names(script) == "class A{#Aa(){let Ab=this.#Aa;return[Ab,`#history`]}}"


@pytest.mark.parametrize(
    "use", ["a.roundId", "a?.roundId", "f({roundId:1})", "f({a,roundId})", 'f("a roundId")']
)
def test_a_name_that_may_be_a_property_or_text_is_not_shortened(use):
    source = f"const roundId=1;{use}"
    assert with_short_names(source) == source


def test_a_module_is_linked_once_and_before_those_that_import_it():
    sources = {
        "a/main.js": 'import { two } from "./two.js";\nimport { one } from "../one.js";\ntwo(one);',
        "a/two.js": 'import {\n  one,\n} from "../one.js";\nexport function two() {}',
        "one.js": "export const one = 1;",
    }
    assert linked("a/main.js", sources) == "const one = 1;\nfunction two() {}\ntwo(one);"


@pytest.mark.parametrize(
    "source",
    [
        'import { a } from "./a.js";',
        "export let a;",
        'import { b } from "./b.js";\nconst hidden = 1;',
        "export default 1;",
        'import { a as b } from "./b.js";',
    ],
)
def test_what_cannot_be_linked_faithfully_is_refused(source):
    with pytest.raises(ValueError, match=r"a\.js"):
        linked("a.js", {"a.js": source, "b.js": "const hidden = 2;"})
