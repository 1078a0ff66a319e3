package main

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"fmt"
	"go/types"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A stub is one declaration as some ports have it.
type stub struct{ name, text string }

// A stubPackage has the ports of each of a package's stubs.
type stubPackage struct {
	name  string
	ports map[stub][]string
}

// stubs holds the packages by path.
type stubs map[string]stubPackage

func (s stubs) add(pkg *types.Package, port string, declaration stub) {
	if _, ok := s[pkg.Path()]; !ok {
		s[pkg.Path()] = stubPackage{pkg.Name(), map[stub][]string{}}
	}
	ports := s[pkg.Path()].ports
	ports[declaration] = append(ports[declaration], port)
}

// write makes a zip file with a folder for each package, and the version of Go as its comment.
func (s stubs) write(out io.Writer, ports []string, added additions, version string) {
	archive := zip.NewWriter(out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestCompression)
	})
	for _, folder := range slices.Sorted(maps.Keys(s)) {
		files := s[folder].files(ports)
		for _, method := range added[folder].genericMethods { // Older parsers would reject a whole file.
			files[nextRelease] = append(files[nextRelease], stub{text: method})
		}
		for i, constraint := range slices.Sorted(maps.Keys(files)) {
			entry, err := archive.Create(fmt.Sprintf("%s/stub%d.go", folder, i))
			check(err)
			_, err = io.WriteString(entry, s[folder].source(constraint, files[constraint]))
			check(err)
		}
	}
	check(archive.SetComment(version))
	check(archive.Close())
}

// files sorts the stubs by build constraint. A file for each set of ports would make a thousand
// of them in syscall, so a stub goes with all ports, with all of one system, or with one port.
// Files that come out equal are then joined.
func (p stubPackage) files(ports []string) map[string][]stub {
	systems := bySystem(ports)
	files, parts := map[string][]stub{}, map[string][]stub{} // the latter by their ports
	sorted := slices.SortedFunc(maps.Keys(p.ports), func(a, b stub) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.text, b.text))
	})
	for _, s := range sorted {
		if len(p.ports[s]) == len(ports) {
			files[""] = append(files[""], s)
			continue
		}
		for system, having := range bySystem(p.ports[s]) {
			if len(having) == len(systems[system]) {
				having = []string{strings.Join(having, " ")}
			}
			for _, key := range having {
				parts[key] = append(parts[key], s)
			}
		}
	}
	sharing := map[string][]string{}
	for key, part := range parts {
		sharing[fmt.Sprint(part)] = append(sharing[fmt.Sprint(part)], key)
	}
	for _, keys := range sharing {
		files[constraintFor(strings.Fields(strings.Join(keys, " ")), systems)] = parts[keys[0]]
	}
	return files
}

func bySystem(ports []string) map[string][]string {
	systems := map[string][]string{}
	for _, port := range slices.Sorted(slices.Values(ports)) {
		systems[path.Dir(port)] = append(systems[path.Dir(port)], port)
	}
	return systems
}

// The tag of each of these systems is also set for another.
var alsoSetFor = map[string]string{"darwin": "ios", "linux": "android", "solaris": "illumos"}

func constraintFor(ports []string, systems map[string][]string) string {
	var terms []string
	for system, having := range bySystem(ports) {
		term := system
		if other, ok := alsoSetFor[system]; ok {
			term += " && !" + other
		}
		if len(having) < len(systems[system]) {
			term += " && (" + strings.ReplaceAll(strings.Join(having, " || "), system+"/", "") + ")"
		}
		terms = append(terms, term)
	}
	slices.Sort(terms)
	return strings.Join(terms, " || ")
}

// go/types qualifies unsafe.Pointer without asking the qualifier.
var placeholder = regexp.MustCompile(`«(\S+) (\S+)»|\bunsafe\.Pointer\b`)

func (p stubPackage) source(constraint string, declarations []stub) string {
	taken, names := map[string]bool{}, map[string]string{} // the latter by import path
	for s := range p.ports {
		taken[s.name] = true
	}
	var body, head strings.Builder
	for _, s := range declarations {
		if s.text == "" {
			continue
		}
		fmt.Fprintln(&body, placeholder.ReplaceAllStringFunc(s.text, func(match string) string {
			if match == "unsafe.Pointer" {
				names["unsafe"] = "unsafe"
				return match
			}
			imported, name, _ := strings.Cut(strings.Trim(match, "«»"), " ")
			if names[imported] == "" {
				for taken[name] {
					name += "_"
				}
				taken[name], names[imported] = true, name
			}
			return names[imported]
		}))
	}
	if constraint != "" {
		fmt.Fprintf(&head, "//go:build %s\n\n", constraint)
	}
	fmt.Fprintf(&head, "package %s\n\n", p.name)
	for _, imported := range slices.Sorted(maps.Keys(names)) {
		fmt.Fprintf(&head, "import %s %q\n", names[imported], imported)
	}
	return head.String() + body.String()
}
