package main

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"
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
	// Undecided holds such names in array lengths, where they need not be types.
	Undecided []Edge `json:"undecided"`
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

func (p *program) graph() Graph {
	own, external := map[string]Node{}, map[string]Node{}
	resolved, unresolved, undecided := sitesByEnds{}, sitesByEnds{}, sitesByEnds{}
	errors := []string{}
	locate := p.locator()
	for _, u := range p.units {
		if !u.graphed {
			continue
		}
		for _, err := range u.errors {
			errors = append(errors, err.Error())
		}
		for _, obj := range u.part.declared {
			node := p.node(obj)
			node.File, node.Line = locate(obj.Pos())
			own[node.ID] = node
		}
		for _, m := range u.part.mentions {
			sites, ends := unresolved, [2]string{id(m.source), m.name.Name}
			if m.target != nil {
				target := p.node(m.target)
				external[target.ID] = target
				sites, ends[1] = resolved, target.ID
			} else if m.inLength {
				sites = undecided
			}
			file, line := locate(m.name.Pos())
			sites[ends] = append(sites[ends], Site{file, line, m.kind, m.member})
		}
	}
	maps.DeleteFunc(external, func(id string, _ Node) bool { return own[id] != Node{} })
	slices.Sort(errors)
	return Graph{
		Nodes:      sortedNodes(own),
		Edges:      resolved.sortedEdges(),
		External:   sortedNodes(external),
		Absent:     append([]string{}, slices.Sorted(maps.Keys(p.absent))...),
		Unresolved: unresolved.sortedEdges(),
		Undecided:  undecided.sortedEdges(),
		Errors:     errors,
	}
}

func id(obj *types.TypeName) string { return obj.Pkg().Path() + "." + obj.Name() }

func (p *program) node(obj *types.TypeName) Node {
	if obj.IsAlias() {
		return Node{ID: id(obj), Kind: "alias"}
	}
	return Node{ID: id(obj), Kind: p.kind(obj)}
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
