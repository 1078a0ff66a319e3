package main

import (
	"go/ast"
	"go/parser"
	"go/types"
	"log"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
)

// check type-checks every unit, each as soon as its imports are done, and reads its part of
// the graph while its syntax is at hand.
func (p *program) check() {
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var all sync.WaitGroup
	for _, u := range p.units {
		all.Go(func() {
			for _, imported := range u.imports {
				<-imported.checked
			}
			cores <- struct{}{}
			p.checkUnit(u)
			<-cores
			close(u.checked)
		})
	}
	all.Wait()
}

func (p *program) checkUnit(u *unit) {
	files := p.parse(u)
	config := types.Config{
		Importer:         u,
		IgnoreFuncBodies: !p.bodies || !u.graphed,
		FakeImportC:      true,
		Sizes:            types.SizesFor("gc", p.context.GOARCH),
		Error:            func(err error) { u.errors = append(u.errors, err) },
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
	u.types, _ = config.Check(u.path, p.fset, files, info)

	names := &resolver{p, u.types, info}
	names.rememberInvalid(files)
	var members []types.Object
	if p.uses || p.symbols {
		members = names.rememberMembers(files)
	}
	if u.graphed {
		u.part = readPart(names, files)
		u.part.members = members
	}
}

func (p *program) parse(u *unit) []*ast.File {
	files := make([]*ast.File, len(u.files))
	var mu sync.Mutex
	inParallel(u.files, func(i int, name string) {
		file, err := parser.ParseFile(p.fset, filepath.Join(u.dir, name), nil, parser.SkipObjectResolution)
		if file == nil {
			log.Fatal(err)
		}
		files[i] = file
		if err != nil {
			mu.Lock()
			defer mu.Unlock()
			u.errors = append(u.errors, err)
		}
	})
	return files
}

// Import implements types.Importer.
func (u *unit) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if imported := u.imports[path]; imported != nil {
		return imported.types, nil
	}
	// On an error go/types would guess the package's name, and a wrong guess could hide
	// another import. No source can spell this one.
	absent := types.NewPackage(path, "absent "+path)
	absent.MarkComplete()
	return absent, nil
}

// inParallel calls do for every item, on all cores, and waits.
func inParallel[T any](items []T, do func(int, T)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
				do(i, items[i])
			}
		})
	}
	workers.Wait()
}
