import pytest

from scorekeeper.web.linking import linked, slimmed, tightened


def test_comments_and_indents_go_but_addresses_in_strings_stay():
    source = '/** @type {A} */\n  // why\n  const a = /** @type {B} */ ("http://x");\n\n'
    assert slimmed(source) == 'const a =  ("http://x");'


def test_tightening_leaves_text_alone():
    source = 'f({ a, b }, (c) => {\nconst d = a ?? b;\nreturn "x, y = { z }" + `a, ${b}, c`;\n});'
    assert (
        tightened(source) == 'f({a,b},(c)=>{const d=a??b;return "x, y = { z }" + `a, ${b}, c`;});'
    )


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
