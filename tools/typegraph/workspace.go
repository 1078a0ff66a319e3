package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"slices"

	"godeps/tools/internal/gobuild"
)

// keepsPath reports whether m is the one module in use among those that declare its path:
// the only one in a workspace or, if none is, the only one that replaces that path.
func (t *tree) keepsPath(m *module) bool {
	if t.modules[0].declared == m.declared {
		return false
	}
	var used, replacing []*module
	for _, other := range t.modules {
		if other.declared != m.declared {
			continue
		}
		if inWorkspace(other.dir) {
			used = append(used, other)
		}
		replaces := func(by *module) bool {
			return slices.Contains(by.replaced, replacement{m.declared, other.dir})
		}
		if slices.ContainsFunc(t.modules, replaces) {
			replacing = append(replacing, other)
		}
	}
	if len(used) == 0 {
		used = replacing
	}
	return slices.Equal(used, []*module{m})
}

// inWorkspace reports whether the nearest go.work uses the module in dir.
func inWorkspace(dir string) bool {
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		file := filepath.Join(above, "go.work")
		if _, err := os.Stat(file); err != nil {
			continue
		}
		type use struct{ DiskPath string }
		var work struct{ Use []use }
		if err := json.Unmarshal(gobuild.RunGo([]string{"GO111MODULE=on"}, "work", "edit", "-json", file), &work); err != nil {
			log.Fatal(err)
		}
		return slices.ContainsFunc(work.Use, func(u use) bool { return filepath.Join(above, u.DiskPath) == dir })
	}
	return false
}
