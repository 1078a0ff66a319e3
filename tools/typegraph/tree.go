package main

import (
	"go/build"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A folder is a place that may hold a package.
type folder struct {
	dir    string
	path   string  // the import path that names its types
	module *module // where its imports are looked up first
}

// A tree is the folders to be graphed, and the modules that serve their imports.
type tree struct {
	root    string
	folders []folder
	modules []*module
	std     *module
}

// noModule stands in for the module path of a root with no go.mod in or above it.
const noModule = "."

func findTree(root string) *tree {
	t := &tree{root: root, std: readModule(realPath(filepath.Join(build.Default.GOROOT, "src")))}
	outer := &module{dir: root, declared: noModule, path: noModule}
	for dir := root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if m := readModule(dir); m != nil {
			outer = m
			break
		}
	}
	t.modules = []*module{outer}
	var dirs []string
	t.walk(root, outer, &dirs)
	t.renameDuplicates()
	for _, dir := range dirs {
		f := t.folderAt(dir)
		if onlyDocuments := f.path == "builtin" || f.path == "unsafe"; !onlyDocuments {
			t.folders = append(t.folders, f)
		}
	}
	return t
}

// walk collects modules, outer ones first, and the folders that the go command would enter.
func (t *tree) walk(dir string, m *module, dirs *[]string) {
	if dir != t.root {
		if inner := readModule(dir); inner != nil {
			m = inner
			t.modules = append(t.modules, m)
		}
	}
	*dirs = append(*dirs, dir)
	if dir != t.root && filepath.Base(dir) == "vendor" {
		return // It may be a package itself; what lies below it is vendored.
	}
	for _, entry := range must(os.ReadDir(dir)) {
		name, child := entry.Name(), filepath.Join(dir, entry.Name())
		skipped := name == "testdata" || name[0] == '_' || name[0] == '.'
		if entry.IsDir() && !skipped && !m.ignores(child) {
			t.walk(child, m, dirs)
		}
	}
}

// renameDuplicates names modules that share a path as if they had no go.mod, but for the root's.
func (t *tree) renameDuplicates() {
	claims := map[string]int{}
	for _, m := range t.modules {
		claims[m.declared]++
	}
	for _, m := range t.modules[1:] {
		if claims[m.declared] > 1 && !t.keepsPath(m) {
			m.path = path.Join(t.folderAt(filepath.Dir(m.dir)).path, filepath.Base(m.dir))
		}
	}
}

// folderAt names dir after the innermost module around it, which must exist.
func (t *tree) folderAt(dir string) folder {
	m := t.moduleAround(dir)
	return folder{dir, path.Join(m.path, relative(m.dir, dir)), m}
}

func (t *tree) moduleAround(dir string) *module {
	for _, m := range slices.Backward(t.modules) {
		if _, ok := below(filepath.ToSlash(m.dir), filepath.ToSlash(dir)); ok {
			return m
		}
	}
	return nil
}

// candidates lists the folders that an import in module m may mean, the best first.
func (t *tree) candidates(m *module, importPath string) (found []folder) {
	inModule := func(prefix string, owner *module) {
		rest, ok := below(prefix, importPath)
		if dir := filepath.Join(owner.dir, rest); ok && t.moduleAround(dir) == owner {
			found = append(found, t.folderAt(dir))
		}
	}
	inFolder := func(prefix, dir string, importsFrom *module) {
		if rest, ok := below(prefix, importPath); ok {
			found = append(found, folder{filepath.Join(dir, rest), importPath, importsFrom})
		}
	}
	if m != t.std {
		inModule(m.declared, m)
		for _, other := range t.modules {
			inModule(other.path, other)
		}
		for _, r := range m.replaced {
			if owner := t.moduleAround(r.dir); owner != nil && owner.dir == r.dir {
				inModule(r.path, owner)
			} else {
				inFolder(r.path, r.dir, m)
			}
		}
	}
	inFolder("", filepath.Join(m.dir, "vendor"), m)
	inFolder("", t.std.dir, t.std)
	return found
}

// below returns the rest of a slash-separated path that starts with the elements of prefix.
func below(prefix, path string) (rest string, ok bool) {
	if prefix == "" {
		return path, true
	}
	return strings.CutPrefix(path+"/", strings.TrimSuffix(prefix, "/")+"/")
}

func relative(base, target string) string {
	return filepath.ToSlash(must(filepath.Rel(base, target)))
}
