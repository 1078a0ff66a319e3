"""godeps and go/types agree in corners of the language that the generator does not reach."""

from tests.support.oracle import compare_tree
from tests.support.trees import GO_MOD, write_tree

# Each corner follows this, in a package of its own.
PREAMBLE = """package p
import ("unsafe"; "time"; "io")
type (B int; S struct{ B; f int }; G[P any] struct{ p P }; I interface{ M() })
const N = 2
var (v any; s S; table [3]int)
func (B) Double() {}
func id[P any](p P) P { return p }
"""

CORNERS = {
    "assertion": "type A [unsafe.Sizeof(v.(B))]int",
    "conversion_to_pointer": "type A [unsafe.Sizeof((*B)(nil))]int",
    "conversion_to_literal": "type A [unsafe.Sizeof([]B(nil)) + unsafe.Sizeof((func(B))(nil))]int",
    "conversion_to_generic": "type A [unsafe.Sizeof(G[B](G[B]{}))]int",
    "new_and_make": "type A [unsafe.Sizeof(*new(B)) + unsafe.Sizeof(make(map[B]S, B(1)))]int",
    "new_of_value": "type A [unsafe.Sizeof(new(B(1) + 2)) + unsafe.Sizeof(new(N))]int",
    "new_of_standard": "type A [unsafe.Sizeof(new(time.Time)) + unsafe.Sizeof(new(time.UTC))]int",
    "method_expression": "type A [unsafe.Sizeof(B.Double) + unsafe.Sizeof((*B).Double)]int",
    "standard_method_expression": "type A [unsafe.Sizeof(time.Time.Unix)]int",
    "instantiated_function": "type A [unsafe.Sizeof(id[B](1)) + unsafe.Sizeof(id[[]S])]int",
    "index": "type A [unsafe.Sizeof(table[N]) + unsafe.Sizeof(table[B(1)])]int",
    "embedded_field": "type A [unsafe.Offsetof(s.B) + unsafe.Sizeof(S{B: 1}.B)]int",
    "elided_literal": "type A [len([...]S{{B: 1}, B(4): {B: B(2)}})]int",
    "standard_constant": "type A [time.Second / time.Duration(1e9)]int",
    "function_literal": "type A [unsafe.Sizeof(func(S B) {})]int",
    "product_is_a_length": "type A [N * B(2)]S",
    "pointer_is_a_constraint": "type A[N *B | ~[]S] int; type C[N *[]B] int; type D[N *B,] int",
    "parenthesised_constraint": "type A[N (I),] int; type C[N ([]B)] int; type D[N *struct{ B }] S",
    "grouped_parameters": "type A[B, S I, P interface{ *B; io.Reader }] struct{ b B; s S }",
    "array_or_instance": "type A struct{ G[B]; x [N]B; S [N]B }; type F func(G[B], []S)",
    "names_like_types": "type A func(B, S int, G [N]I) (I, time time.Time)",
    "channels": "type A chan<- chan<- <-chan (<-chan B); type C <-chan <-chan func() chan<- S",
    "function_in_union": "type A interface{ func() B | S; ~func(I) }",
    "parenthesised_element": "type A interface{ (I); ((io.Reader)); (B) }",
    "single_terms": "type E = I; type D E; type A interface{ E; D; G[I]; time.Duration; error }",
    "term_through_predeclared": "type E error; type D = any; type A interface{ E; D }",
    "embedded_named_as_parameter": "type A[Reader any] interface{ io.Reader }",
    "alias_chain": "type P = *Q; type Q = (R); type R = S; func (P) X(B) {}; func (*Q) Y(I) {}",
    "receiver_named_as_parameter": "func (G[G]) X(G, B) {}; func (g *(G[B])) Y(B, S) {}",
    "method_without_body": "func (S) X(B) I\nfunc (S) Y() struct{ G[B] }\ntype A S",
    "result_with_braces": "func (S) X() [len([1]B{})]interface{ I } { panic(0) }",
    "numbers": "type A [0x_1p+1 + 1. + .0e-1 + 0b1 + 0o1 + 1_0 + real(1i) + '\\u007d']B",
    "number_ends_a_line": "const a = 1.\ntype A B\nvar b = 0x1p-2\ntype C B\nvar c = 1e+3i\n",
    "operator_continues_a_line": "var a = 1 &^\n2 <<\n3 /\n4\ntype A B\nvar b = v.\n(B)\ntype C S",
    "unicode_digits": "type A٣ B; type ǅ A٣; type 𠀀 ǅ; func (𠀀) ªº(B) {}",
    "keyword_prefixes": "type struct_ B; type typeB struct_; func (S) func_() typeB { return 0 }",
    "result_ends_like_keyword": "type mystruct B\nfunc (S) X() mystruct { return 0 }\ntype A S",
    "form_of_line_comment": "/*line a.y:9:1*/type A /*line :70*/B\n//line b.y:1\ntype C A",
    "lone_carriage_return": "type A\rstruct{\rb B // \r s S\n}",
    "false_is_a_name": "type false int; type A[true any] struct{ G[false]; g G[true] }",
}


def test_corners(typegraph, tmp_path):
    files = {f"{name}/p.go": PREAMBLE + source for name, source in CORNERS.items()}
    comparison = compare_tree(typegraph, write_tree(tmp_path, {"go.mod": GO_MOD, **files}))
    assert comparison.go_errors == []
    assert comparison.differences == []
    assert comparison.types > 4 * len(CORNERS)
