"""Lists what godeps knows about code whose bodies it does not read."""

_ASSERTED = {
    "archive/tar": "Gname/0/2 Uname/0/2",
    "compress": "Reset/2/1",
    "context": "AfterFunc/1/1",
    "crypto": "Clone/0/2 Decrypt/3/2 Equal/1/1 NewCBCDecrypter/1/1 NewCBCEncrypter/1/1 NewCTR/1/1 "
    "NewGCM/2/2 Public/0/1 SetIV/1/0 Sign/3/2 SignMessage/3/2",
    "database/sql": "BeginTx/2/2 CheckNamedValue/1/1 ColumnConverter/1/1 "
    "ColumnTypeDatabaseTypeName/1/1 ColumnTypeLength/1/2 ColumnTypeNullable/1/2 "
    "ColumnTypePrecisionScale/1/3 ColumnTypeScanType/1/1 Compose/4/1 Decompose/1/4 Exec/2/2 "
    "ExecContext/2/2 ExecContext/3/2 HasNextResultSet/0/1 IsValid/0/1 NextResultSet/0/1 "
    "OpenConnector/1/2 Ping/1/1 PrepareContext/2/2 Query/2/2 QueryContext/2/2 QueryContext/3/2 "
    "ResetSession/1/1 Scan/1/1 Value/0/2",
    "encoding": "AppendBinary/1/2 AppendText/1/2 GobDecode/1/1 GobEncode/0/2 IsZero/0/1 "
    "MarshalBinary/0/2 MarshalJSON/0/2 MarshalJSONTo/1/1 MarshalText/0/2 MarshalXML/2/1 "
    "MarshalXMLAttr/1/2 UnmarshalBinary/1/1 UnmarshalJSON/1/1 UnmarshalJSONFrom/1/1 "
    "UnmarshalText/1/1 UnmarshalXML/2/1 UnmarshalXMLAttr/1/1",
    "errors": "As/1/1 Error/0/1 Is/1/1 Unwrap/0/1",
    "flag": "IsBoolFlag/0/1",
    "fmt": "Format/2/0 GoString/0/1 Scan/2/1 String/0/1",
    "go/types": "ImportFrom/3/2",
    "image": "ColorIndexAt/2/1 Opaque/0/1 Peek/1/2 RGBA64At/2/1 Set/3/0 SetRGBA64/3/0",
    "io": "Close/0/1 Flush/0/1 Read/1/2 ReadAt/2/2 ReadByte/0/2 ReadFrom/1/2 ReadRune/0/3 Seek/2/2 "
    "UnreadRune/0/1 Write/1/2 WriteByte/1/1 WriteString/1/2 WriteTo/1/2",
    "io/fs": "Glob/1/2 Lstat/1/2 ReadDir/1/2 ReadFile/1/2 ReadLink/1/2 Stat/0/2 Stat/1/2 Sub/1/2",
    "log/slog": "LogValue/0/1",
    "math/rand": "Uint64/0/1",
    "net": "ReadFrom/1/3 SyscallConn/0/2 Temporary/0/1 Timeout/0/1 WriteTo/2/2",
    "net/http": "BaseContext/0/1 CancelRequest/1/0 CloseIdleConnections/0/0 CloseNotify/0/1 "
    "CloseWrite/0/1 ConnectionState/0/1 EnableFullDuplex/0/1 Flush/0/0 FlushError/0/1 Hijack/0/3 "
    "Push/2/1 SetReadDeadline/1/1 SetWriteDeadline/1/1",
    "testing/quick": "Generate/2/1",
}
ASSERTED_BY_STANDARD_LIBRARY = frozenset(" ".join(_ASSERTED.values()).split())
"""Rule 14: the methods that Go 1.26 asks for, with their numbers of parameters and results."""

_WITHOUT_EFFECTS = {
    "errors": "New Join",
    "fmt": "Errorf Sprint Sprintf Sprintln",
    "github.com/pkg/errors": "New Errorf Wrap Wrapf",
    "golang.org/x/xerrors": "New Errorf",
    "math/big": "NewFloat NewInt NewRat",
    "net": "IPv4 ParseIP",
    "net/netip": "MustParseAddr MustParseAddrPort MustParsePrefix",
    "os": "Getenv",
    "path": "Join",
    "path/filepath": "FromSlash Join",
    "reflect": "TypeFor TypeOf ValueOf Elem",
    "regexp": "MustCompile MustCompilePOSIX QuoteMeta",
    "strings": "Fields Join NewReplacer Repeat ReplaceAll Split ToLower ToUpper TrimSpace",
    "sync": "NewCond OnceFunc OnceValue OnceValues",
    "time": "Date FixedZone Now Unix",
    "unsafe": "Alignof Offsetof Sizeof",
}
FUNCTIONS_WITHOUT_EFFECTS = frozenset(
    (path, name) for path, names in _WITHOUT_EFFECTS.items() for name in names.split()
)
"""Rule 2: a variable is not kept for calling these functions or methods."""

SUITE_RUNNERS = frozenset(["github.com/stretchr/testify/suite", "gopkg.in/check.v1"])
"""Rule 3: a file that imports one of these may declare a suite, though it is no test file."""

SOURCE_READERS = frozenset(["go/types", "golang.org/x/tools/go/packages"])
"""Rule 17: a test that imports one of these may look up its own package's names by strings."""

TAGS_OF_RUNNERS = ("mage", "gofuzz", "ruleguard")
"""Rule 5: a tool calls the functions of the files that have these build tags."""

_COMPARISONS = r"(?:Not)?(?:Equal|Nil|Same|Empty|Zero|Contains|Len|IsType|ElementsMatch)f?"
OBSERVERS = {
    "github.com/google/wire": (r"\w+", 0),
    "github.com/onsi/gomega": (r"Expect|\u03a9|Equal", 0),
    "github.com/stretchr/testify/assert": (_COMPARISONS, 1),
    "github.com/stretchr/testify/require": (_COMPARISONS, 1),
}
"""Rule 15: these functions at most print or compare their arguments, from the given one on."""

SHARED_HOSTS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "gopkg.in")
"""Rule 15: below these, it is the next element of a path that tells whose a package is."""
