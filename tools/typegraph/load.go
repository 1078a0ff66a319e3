package main

import (
	"fmt"
	"go/build"
	"go/token"
	"go/types"
	"log"
	"slices"
	"sync"
)

// A unit is a set of files that are type-checked together.
type unit struct {
	folder
	files   []string
	imports map[string]*unit // by path as written; absent packages are left out
	graphed bool             // whether its types are the graph's own

	checked chan struct{} // closed when the fields below are final
	types   *types.Package
	errors  []error
	part    part
}

// A program is the units to be graphed, and all that they import.
type program struct {
	view
	tree    *tree
	context *build.Context
	fset    *token.FileSet
	units   []*unit
	absent  map[string]bool

	listings sync.Map         // folder name to func() listing
	plain    map[string]*unit // each folder's package without its tests; nil if it has none
	loading  map[*unit]bool
	invalid  sync.Map // *types.TypeName to definition, for the types that go/types gave up on
	members  sync.Map // token.Pos to member
	nameless sync.Map // types.Object to the name in its id, for init and _
}

// A listing is go/build's choice of a folder's files.
type listing struct {
	*build.Package
	err error
}

func load(t *tree, context *build.Context, tests bool) *program {
	p := &program{
		tree: t, context: context, fset: token.NewFileSet(),
		absent: map[string]bool{}, plain: map[string]*unit{}, loading: map[*unit]bool{},
	}
	go inParallel(t.folders, func(_ int, f folder) { p.list(f.dir) })
	for _, f := range t.folders {
		subject, l := p.plainUnit(f), p.list(f.dir)
		// As in the go command, only a package's own external tests see its test files.
		if tests && len(l.TestGoFiles) > 0 {
			subject = p.newUnit(f, slices.Concat(l.GoFiles, l.CgoFiles, l.TestGoFiles))
			p.link(subject, slices.Concat(l.Imports, l.TestImports))
		}
		if subject != nil {
			subject.graphed = true
		}
		if tests && len(l.XTestGoFiles) > 0 {
			external := p.newUnit(folder{f.dir, f.path + "_test", f.module}, l.XTestGoFiles)
			external.graphed = true
			p.link(external, l.XTestImports)
			for path, imported := range external.imports {
				if imported.dir == f.dir {
					external.imports[path] = subject
				}
			}
		}
	}
	return p
}

func (p *program) list(dir string) listing {
	once, _ := p.listings.LoadOrStore(dir, sync.OnceValue(func() listing {
		found, err := p.context.ImportDir(dir, 0)
		return listing{found, err}
	}))
	return once.(func() listing)()
}

func (p *program) plainUnit(f folder) *unit {
	if u, ok := p.plain[f.dir]; ok {
		return u
	}
	l := p.list(f.dir)
	files := slices.Concat(l.GoFiles, l.CgoFiles)
	if len(files) == 0 {
		p.plain[f.dir] = nil
		return nil
	}
	u := p.newUnit(f, files)
	p.plain[f.dir] = u
	p.link(u, l.Imports)
	return u
}

func (p *program) newUnit(f folder, files []string) *unit {
	if f.module.path == noModule {
		log.Fatalf("%s is in no module, so Go gives its types no names: add a go.mod", f.dir)
	}
	u := &unit{folder: f, files: files, imports: map[string]*unit{}, checked: make(chan struct{})}
	if err := p.list(f.dir).err; err != nil {
		u.errors = append(u.errors, err)
	}
	p.units = append(p.units, u)
	return u
}

// link finds u's imports. It cuts import cycles, on which the checkers would wait forever.
func (p *program) link(u *unit, paths []string) {
	p.loading[u] = true
	defer delete(p.loading, u)
	for _, path := range paths {
		if path == "C" || path == "unsafe" {
			continue
		}
		switch imported := p.find(u.module, path); {
		case imported == nil:
			p.absent[path] = true
		case p.loading[imported]:
			u.errors = append(u.errors, fmt.Errorf("%s: import cycle through %s", u.path, path))
		default:
			u.imports[path] = imported
		}
	}
}

func (p *program) find(m *module, path string) *unit {
	for _, f := range p.tree.candidates(m, path) {
		if u := p.plainUnit(f); u != nil {
			return u
		}
	}
	return nil
}
