"""Templates with which bodies.py hands a value through expressions of every kind, up to a member.

All the types have members of the same names, and no step spells the type that it hands on. So
a checker that loses or mistakes the type anywhere in a chain gives a missing or a wrong edge.

`§` qualifies a name of KIT, `@` is the chain so far, `¤` is its type, and `$` is any int.
"""

from typing import NamedTuple

KIT = """
import "iter"
type (
    Getter interface{ Get() int }
    Wider interface{ Getter; Other() int }
    Num int; Real float64; Text string; Flag bool; Count Num
    Rec struct{ N int; Hook func() int }
    Twin Rec
    Same = Rec
    Outer struct{ Rec }
    Far struct{ *Outer; Holder[Num] }
    Near struct{ Outer; N int }
    Mixed struct{ Getter; Outer }
    Holder[P any] struct{ Value P; Next *Holder[P] }
    Tagged[P any] struct{ N int; Hook func() int }
    Couple[P, Q any] struct{ Left P; Right Q }
    Flipped[P, Q any] = Couple[Q, P]
    Nested[P any] struct{ *Holder[[]P] }
    Opener[P any] interface{ Open() P }
    Many[P any] []P
    Rows []Rec; Index map[Num]Rec; Maker func() Rec; Pipe chan Rec; Trio [3]Rec
)
const (One Num = iota + 1; Two; Half Real = 0.5; Word Text = "w"; Loose = 2; Sum = Loose * Two)
var (Inferred = Wrap(Outer{}).Value; First, Second = Both(One, Rec{}); Found, _ = Index{}[0])
func (Num) Get() int { panic(0) }; func (Real) Get() int { panic(0) }
func (Text) Get() int { panic(0) }; func (Flag) Get() int { panic(0) }
func (Count) Get() int { panic(0) }; func (Rec) Get() int { panic(0) }
func (*Rec) Set() int { panic(0) }; func (Twin) Get() int { panic(0) }
func (Near) Get() int { panic(0) }; func (Tagged[_]) Get() int { panic(0) }
func (Rows) Get() int { panic(0) }; func (Index) Get() int { panic(0) }
func (Maker) Get() int { panic(0) }; func (Pipe) Get() int { panic(0) }
func (Trio) Get() int { panic(0) }
func (h Holder[Q]) Open() Q { return h.Value }
func (h *Holder[Q]) Self() *Holder[Q] { return h.Next }
func (h Holder[Q]) Each(func(int, Q) bool) {}
func (c Couple[Q, P]) Swap() Couple[P, Q] { return Couple[P, Q]{Left: c.Right, Right: c.Left} }
func Zero[P any]() P { panic(0) }
func Id[P any](P) P { panic(0) }
func Ptr[P any](P) *P { panic(0) }
func List[P any](...P) []P { panic(0) }
func Array[P any](P) *[2]P { panic(0) }
func Keys[P comparable](P) map[P]int { panic(0) }
func Table[P any](P) map[string]P { panic(0) }
func Chan[P any](P) chan P { panic(0) }
func Take[P any](<-chan P) P { panic(0) }
func Lazy[P any](P) func() P { panic(0) }
func Wrap[P any](P) Holder[P] { panic(0) }
func Nest[P any](P) Nested[P] { panic(0) }
func Named[P any](P) Many[P] { panic(0) }
func Anonymous[P any](P) struct{ Holder[P]; N P } { panic(0) }
func Join[P, Q any](P, Q) Couple[P, Q] { panic(0) }
func Flip[P, Q any](P, Q) Flipped[P, Q] { panic(0) }
func Both[P, Q any](P, Q) (P, Q) { panic(0) }
func Last[P, Q any](P, Q) Q { panic(0) }
func Apply[P, Q any](P, func(P) Q) Q { panic(0) }
func Head[S ~[]P, P any](S) P { panic(0) }
func Lookup[M ~map[Q]P, Q comparable, P any](M) P { panic(0) }
func Deref[R ~*P, P any](R) P { panic(0) }
func Addressed[P any, R *P](P) R { panic(0) }
func Unwrap[P any](Opener[P]) P { panic(0) }
func Through[O Opener[P], P any](O) P { panic(0) }
func Seq[P any](P) iter.Seq[P] { panic(0) }
"""
IMPORTS = 'import ("maps"; "slices"; "sync"; "sync/atomic")'
IMPORT_USES = "var _ = []any{maps.Keys[§Index], slices.Max[[]int], sync.Mutex{}, atomic.Bool{}}"


class Subject(NamedTuple):
    """A type whose values are handed on."""

    type: str
    sources: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    """Those that suit only this type, and keep it."""
    endings: tuple[str, ...] = ()


ENDINGS = ("@.Get()", "§Id(@.Get)()")
FIELDS = ("@.N", "@.Hook()", "(@.Hook)()")
ORDERED = ("min(@, §Zero[¤]())", "slices.Max(§List(@))", "§Head(slices.Sorted(§Seq(@)))")
ARITHMETIC = (*ORDERED, "(2 * @)", "(@ - §Loose)", "(-@)", "max(1, @)", "§List(1, @, 2.0)[0]")
BITS = (*ARITHMETIC, "(@ << uint($ & 1))", "(1<<uint($ & 1) + @)", "(^@)", "('a' &^ @)")

NUM = Subject("§Num", ("§Two", "§Sum", "§First", "§Num($)", "(§One << §Count(1))"), BITS)
REC = Subject(
    "§Rec",
    (
        *("§Rec{N: $}", "§Same{N: $}", "§Second", "§Found", "§Rec(§Twin{N: $})", "§Far{}.Rec"),
        *("§Rows{{N: $}}[0]", "§Index{1: {N: $}}[1]", "[]§Trio{{2: {N: $}}}[0][1]"),
        *("map[*§Twin]§Rows{{N: $}: {{N: $}}}[&§Twin{}][0]", "§Zero[§Maker]()()"),
    ),
    endings=(*FIELDS, "§Rec.Get(@)", "(*§Outer).Get(&§Outer{Rec: @})", "§List(@)[0].Set()"),
)
GETTER = Subject("§Getter", ("§Getter(§One)", "§Mixed{}.Getter"), endings=("§Getter.Get(@)",))
ROWS = Subject(
    "§Rows", steps=("append(@, §Rec{})", "@[1:]", "slices.Clone(@)"), endings=("@[0].N",)
)
SUBJECTS = [
    NUM, REC, GETTER, ROWS,
    Subject("§Count", ("§Count(§Two)",), BITS),
    Subject("§Real", ("§Half", "(§Half * §Loose)"), (*ARITHMETIC, "(1.5 / (@ + 9))")),
    Subject("§Text", ("§Word", '("a" + §Word)'), (*ORDERED, '(@ + "b")', "@[:]")),
    Subject("§Flag", ("§Flag($ > 0)",), ("(!@)", "($ > 0 && @)", "(@ || 1 < 2)")),
    Subject("*§Rec", ("(&§Rec{N: $})", "[]*§Rec{{N: $}}[0]"), endings=(*FIELDS, "@.Set()")),
    Subject("§Twin", ("§Twin(§Second)",), endings=FIELDS),
    Subject("§Outer", ("§Inferred", "§Outer{Rec: §Rec{}}"), endings=(*FIELDS, "@.Rec.N")),
    Subject("§Far", endings=(*FIELDS, "@.Set()", "@.Value.Get()", "@.Next.Open().Get()")),
    Subject("§Near", ("§Near{N: $}",), endings=(*FIELDS, "@.Outer.N")),
    Subject("§Mixed", endings=FIELDS),
    Subject("§Wider", endings=("@.Other()", "§Wider.Get(@)")),
    Subject("§Tagged[§Num]", ("§Tagged[§Num]{N: $}",), endings=FIELDS),
    Subject("struct{ §Near }", endings=FIELDS),
    Subject("interface{ §Getter }"),
    Subject("§Index", steps=("maps.Clone(@)",), endings=("@[1].N",)),
    Subject("§Maker", endings=("@().N",)),
    Subject("§Pipe", endings=("(<-@).N",)),
    Subject("§Trio", endings=("@[1].N", "§Ptr(@)[1:][0].N")),
]  # fmt: skip

SOURCES = (
    "§Zero[¤]()", "(*<new>(¤))", "<make>([]¤, 1)[0]", "<make>(map[int]¤)[$]", "(<-<make>(chan ¤))",
    "any($).(¤)", "[...]¤{§Loose: §Zero[¤]()}[0]", "func() (_ ¤) { return }()", "§Many[¤]{}[$ & 1]",
    "§Holder[¤].Open(§Holder[¤]{})", "(*§Holder[¤]).Self(&§Holder[¤]{}).Value", "(§Zero[¤])()",
    "§Opener[¤].Open(§Holder[¤]{})", "§Flipped[¤, §Num]{}.Right", "struct{ N ¤ }{}.N",
    "§Zero[[]func(int) ¤]()[0]($)", "§Zero[*atomic.Pointer[§Holder[¤]]]().Load().Value",
)  # fmt: skip
STEPS = (
    "(@)", "§Id(@)", "(*§Ptr(@))", "(*<new>(@))", "§List(@)[0]", "§List(§List(@)...)[:1:1][0]",
    "§Array(@)[1]", "§Array(@)[:][0]", '§Table(@)[""]', "(<-§Chan(@))", "§Take(§Chan(@))",
    "§Lazy(@)()", "§Wrap(@).Value", "§Wrap(@).Open()", "§Id(§Wrap(@).Open)()", "§Nest(@).Open()[0]",
    "§Wrap(@).Next.Self().Value", "(&§List(§Wrap(@))[0]).Value", "append(§Named(@))[0]",
    "§Anonymous(@).N", "§Anonymous(@).Value", "§Join($, @).Swap().Left", "§Flip(@, §One).Right",
    "§Last(§Both(§Half, @))", "§Last[§Count](1, @)", "§Apply(@, §Id)", "§Apply(@, §Wrap).Value",
    "§Head(§Named(@))", "§Lookup(§Table(@))", "§Deref(§Ptr(@))", "(*§Addressed(@))",
    "§Unwrap(§Wrap(@))", "§Through(§Ptr(§Wrap(@)))", "slices.Collect(§Seq(@))[0]",
    "slices.Collect(maps.Values(§Table(@)))[0]", "sync.OnceValue(§Lazy(@))()",
)  # fmt: skip
# Each declares the variable `%` with the chain's type, for the statements at `…`.
BINDINGS = (
    "{ % := @; … }", "{ var _, % = $, @; … }", "{ _, % := §Both(§One, @); … }",
    "{ var %, _ = §Both(@, §One); … }", '{ %, _ := §Table(@)[""]; … }', "{ %, _ := <-§Chan(@); … }",
    "if %, ok := any($).(¤); ok { … }", "for _, % := range §Named(@) { … }",
    "for _, % := range §Array(@) { … }", "for _, % := range §Table(@) { … }",
    "for % := range §Chan(@) { … }", "for % := range §Seq(@) { … }",
    "for _, % := range §Wrap(@).Each { … }", "for _, % := range slices.All(§List(@)) { … }",
    "select { case %, _ := <-§Chan(@): … }", "switch % := §Id(@); { default: … }",
    "switch % := any($).(type) { case int, string: _ = %; case ¤: … }",
    "{ % := @; defer func() { … }() }", "{ outer := §Lazy(@); go func() { % := outer(); … }() }",
    "_ = func(rest ...¤) { % := rest[0]; … }", "{ type Local = ¤; var % Local; … }",
    "{ type Local struct{ §Holder[¤] }; % := Local{}.Value; … }",
    "{ var wrap func(¤) §Holder[¤] = §Wrap; % := wrap(@).Value; … }",
)  # fmt: skip
OWN_BINDINGS = {
    NUM: (
        "for % := range §Id(@) { … }",
        "for % := range §Keys(@) { … }",
        "{ const (_ = §One * iota; %); … }",
    ),
    REC: (
        "{ % := @; %.N++; %.N, %.Hook = $, %.Set; _ = &%.N; … }",
        "{ % := @; for %.N = range 3 { (%.N) += 1 }; select { case %.N = <-§Chan(1): }; … }",
    ),
    GETTER: (
        "switch % := §Id(@).(type) { case §Num: _ = %.Get(); case §Rec, §Twin: …; default: … }",
    ),
}

# A generic function's head, and the values that its type parameters give through their constraints.
GENERIC_HEAD = """[E §Getter, S ~[]E, R §Rows | []§Rec, M ~map[§Num]§Rec, F ~func() §Rec,
    H ~chan §Rec | ~<-chan §Rec, W interface{ *§Rec; §Getter }, X interface{ §Outer }](
    s S, r R, m M, f F, h H, w W)"""
GENERIC_VALUES = {
    "s[0]": Subject("E"), "§Head(s)": Subject("E"), "w": Subject("W"), "(*w)": REC, "r[:][0]": REC,
    "m[1]": REC, "f()": REC, "(<-h)": REC, "R{{N: 1}}[0]": REC, "M{1: {N: 1}}[1]": REC,
    "§Outer(X{Rec: §Rec{}}).Rec": REC, "§Lookup(m)": REC, "append(r, r...)[0]": REC,
}  # fmt: skip
