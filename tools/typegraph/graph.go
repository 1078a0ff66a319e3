package main

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// A Graph is the output. Its lists are sorted, and its files relative to the folder given.
type Graph struct {
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
	// External holds the targets of edges that lie outside the folder.
	External []Node `json:"external"`
	// Absent holds the import paths for which no source was found.
	Absent []string `json:"absent"`
	// Unresolved holds the mentions of types that go/types cannot follow, with bare names as targets.
	Unresolved []Edge `json:"unresolved"`
	// Undecided holds such names in array lengths and bodies, where they need not be types,
	// and the keys of literals and the implements edges that rest on an absent package.
	Undecided []Edge `json:"undecided"`
	// Unknown holds the selections and keys that go/types cannot resolve, with bare names as targets.
	Unknown []Edge `json:"unknown"`
	// SkipsDispatch is set if dispatch edges were asked for, but cannot be given.
	SkipsDispatch bool `json:"skips_dispatch"`
	// Errors holds the complaints about the folder's packages. An absent package causes many.
	Errors []string `json:"errors"`
}

type Node struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

type Edge struct {
	Source string `json:"source"`
	Target string `json:"target"`
	Sites  []Site `json:"sites"`
}

type Site struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Kind   string `json:"kind"`
	Member string `json:"member,omitempty"`
}

// sitesByEnds gathers sites under their source and target.
type sitesByEnds map[[2]string][]Site

// A builder gathers the parts into a graph.
type builder struct {
	*program
	locate                                   func(token.Pos) (file string, line int)
	own, external                            map[string]Node
	resolved, unresolved, undecided, unknown sitesByEnds
}

func (p *program) graph() Graph {
	b := builder{p, p.locator(), map[string]Node{}, map[string]Node{}, sitesByEnds{}, sitesByEnds{}, sitesByEnds{}, sitesByEnds{}}
	errors := []string{}
	for _, u := range p.units {
		if !u.graphed {
			continue
		}
		for _, err := range u.errors {
			errors = append(errors, err.Error())
		}
		if p.files {
			b.addFiles(u)
		} else {
			b.addDeclarations(u)
		}
		b.addUnknown(u)
	}
	if !p.hidden["dispatch"] && !p.skipsDispatch {
		b.addDispatch()
	}
	if !p.hidden["implements"] {
		b.addImplementations()
	}
	maps.DeleteFunc(b.external, func(id string, _ Node) bool { return b.own[id] != Node{} })
	slices.Sort(errors)
	return Graph{
		Nodes:         sortedNodes(b.own),
		Edges:         b.resolved.sortedEdges(),
		External:      sortedNodes(b.external),
		Absent:        append([]string{}, slices.Sorted(maps.Keys(p.absent))...),
		Unresolved:    b.unresolved.sortedEdges(),
		Undecided:     b.undecided.sortedEdges(),
		Unknown:       b.unknown.sortedEdges(),
		SkipsDispatch: p.skipsDispatch,
		Errors:        errors,
	}
}

func (b builder) addDeclarations(u *unit) {
	declared := u.part.declared
	if b.symbols {
		declared = slices.Concat(declared, u.part.members)
	}
	for _, obj := range declared {
		node := b.node(obj)
		node.File, node.Line = b.locate(obj.Pos())
		if _, isKnown := b.own[node.ID]; !isKnown { // A struct may have several fields called _.
			b.own[node.ID] = node
		}
	}
	for _, m := range u.part.mentions {
		if b.hidden[m.kind] {
			continue
		}
		sites, ends := b.unresolved, [2]string{b.id(m.source), m.name.Name}
		if m.target != nil {
			target := b.node(m.target)
			b.external[target.ID] = target
			sites, ends[1] = b.sitesFor(m), target.ID
		} else if m.mayBeValue && !b.decls {
			sites = b.undecided
		}
		file, line := b.locate(m.name.Pos())
		sites[ends] = append(sites[ends], Site{file, line, m.kind, m.member})
	}
}

// addFiles leaves out the edges to files outside the folder.
func (b builder) addFiles(u *unit) {
	for _, name := range u.files {
		file := relative(b.tree.root, filepath.Join(u.dir, name))
		b.own[file] = Node{file, "file", file, 1}
	}
	for _, m := range u.part.mentions {
		if m.target == nil || b.hidden[m.kind] || !m.target.Pos().IsValid() {
			continue
		}
		file, line := b.locate(m.name.Pos())
		if home, _ := b.locate(m.target.Pos()); home != file && b.isGraphed(home) {
			sites, ends := b.sitesFor(m), [2]string{file, home}
			sites[ends] = append(sites[ends], Site{file, line, m.kind, m.owner})
		}
	}
}

func (b builder) addUnknown(u *unit) {
	for _, m := range u.part.unknown {
		file, line := b.locate(m.name.Pos())
		ends := [2]string{b.id(m.source), m.name.Name}
		b.unknown[ends] = append(b.unknown[ends], Site{file, line, m.kind, m.member})
	}
}

func (b builder) sitesFor(m mention) sitesByEnds {
	if m.mayBeField {
		return b.undecided
	}
	return b.resolved
}

func (b builder) isGraphed(file string) bool {
	return !strings.HasPrefix(file, "../") && !strings.Contains("/"+file, "/vendor/")
}

func (b builder) addImplementations() {
	var sources []types.Object
	targets := map[types.Object]bool{}
	for _, u := range b.units {
		sources = append(sources, u.part.declared...)
		for _, m := range u.part.mentions {
			targets[m.target] = targets[m.target] || !b.hidden[m.kind]
		}
	}
	for _, source := range sources {
		targets[source] = true
	}
	maps.DeleteFunc(targets, func(target types.Object, named bool) bool { return target == nil || !named })
	for _, found := range implementations(sources, slices.Collect(maps.Keys(targets))) {
		sites, ends := b.resolved, [2]string{b.id(found.source), b.id(found.target)}
		if found.doubtful {
			sites = b.undecided
		}
		file, line := b.locate(found.source.Pos())
		sites[ends] = append(sites[ends], Site{file, line, "implements", ""})
	}
}

func (p *program) id(obj types.Object) string {
	if m, ok := p.member(obj); ok {
		return p.id(m.owner) + "." + obj.Name()
	}
	if p.decls {
		if name, ok := p.nameless.Load(obj); ok {
			return obj.Pkg().Path() + "." + name.(string)
		}
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

func (p *program) node(obj types.Object) Node {
	_, isMember := p.member(obj)
	switch name, isType := obj.(*types.TypeName); {
	case isMember && valueKind(obj) == "var":
		return Node{ID: p.id(obj), Kind: "field"}
	case isMember:
		return Node{ID: p.id(obj), Kind: "method"}
	case !isType:
		return Node{ID: p.id(obj), Kind: valueKind(obj)}
	case name.IsAlias():
		return Node{ID: p.id(obj), Kind: "alias"}
	}
	return Node{ID: p.id(obj), Kind: p.kind(obj)}
}

// locator returns a function that gives physical positions, whatever //line comments say.
func (p *program) locator() func(token.Pos) (file string, line int) {
	names := map[string]string{}
	return func(pos token.Pos) (string, int) {
		position := p.fset.PositionFor(pos, false)
		if names[position.Filename] == "" {
			names[position.Filename] = relative(p.tree.root, position.Filename)
		}
		return names[position.Filename], position.Line
	}
}

func sortedNodes(byID map[string]Node) []Node {
	nodes := slices.AppendSeq([]Node{}, maps.Values(byID))
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Compare(a.ID, b.ID) })
	return nodes
}

func (s sitesByEnds) sortedEdges() []Edge {
	edges := []Edge{}
	for ends, sites := range s {
		slices.SortStableFunc(sites, func(a, b Site) int {
			return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
		})
		edges = append(edges, Edge{ends[0], ends[1], sites})
	}
	slices.SortFunc(edges, func(a, b Edge) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target))
	})
	return edges
}
