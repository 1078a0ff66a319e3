package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A module is what one go.mod says about where packages are.
type module struct {
	dir      string
	declared string // the path by which its own packages import each other
	path     string // the path that names its types; empty for std
	replaced []replacement
	ignored  []string
}

// A replacement puts a folder in the place of a module.
type replacement struct{ path, dir string }

// readModule returns nil unless dir holds a go.mod that declares a path.
func readModule(dir string) *module {
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return nil
	}
	m := &module{dir: dir}
	for _, words := range directives(string(text)) {
		switch last := words[len(words)-1]; {
		case words[0] == "module":
			m.declared = last
		case words[0] == "ignore":
			m.ignored = append(m.ignored, last)
		case words[0] == "replace" && strings.HasPrefix(last, "."):
			m.replaced = append(m.replaced, replacement{words[1], filepath.Join(dir, last)})
		}
	}
	if m.declared == "" {
		return nil
	}
	if m.declared == "std" {
		m.declared = ""
	}
	m.path = m.declared
	return m
}

// directives splits a go.mod into lines of words, with a block's verb before each of its lines.
func directives(text string) (lines [][]string) {
	var block []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		words := strings.Fields(strings.NewReplacer("(", " ( ", `"`, "").Replace(line))
		switch {
		case len(words) == 0:
		case words[0] == ")":
			block = nil
		case words[len(words)-1] == "(":
			block = words[:1]
		default:
			lines = append(lines, slices.Concat(block, words))
		}
	}
	return lines
}

// ignores reports whether an ignore directive names dir: from the module's root if it
// starts with "./", and else at any depth.
func (m *module) ignores(dir string) bool {
	return slices.ContainsFunc(m.ignored, func(pattern string) bool {
		if strings.HasPrefix(pattern, "./") {
			return dir == filepath.Join(m.dir, pattern)
		}
		return strings.HasSuffix("/"+relative(m.dir, dir), "/"+strings.Trim(pattern, "/"))
	})
}
