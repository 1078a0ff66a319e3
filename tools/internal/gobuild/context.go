// Package gobuild asks the go command how it builds.
package gobuild

import (
	"encoding/json"
	"go/build"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// contextTemplate makes go list print the parts of its build context that select files.
const contextTemplate = `{{context.Compiler}}
{{join context.ToolTags " "}}
{{join context.ReleaseTags " "}}`

// Context asks the go command which tags it sets for a platform, so that none is assumed here.
func Context(platform, tags string) *build.Context {
	context := &build.Context{BuildTags: strings.Split(tags, ",")}
	context.GOOS, context.GOARCH, _ = strings.Cut(platform, "/")
	cgo := make(chan bool)
	go func() { cgo <- supportsCgo(context.GOOS, context.GOARCH) }()
	port := []string{"GOOS=" + context.GOOS, "GOARCH=" + context.GOARCH}
	lines := strings.Split(string(RunGo(port, "list", "-e", "-f", contextTemplate, "unsafe")), "\n")
	context.Compiler = lines[0]
	context.ToolTags, context.ReleaseTags = strings.Fields(lines[1]), strings.Fields(lines[2])
	context.CgoEnabled = <-cgo
	return context
}

// Ports returns each OS/ARCH that Go supports.
func Ports() []string {
	return strings.Fields(string(RunGo(nil, "tool", "dist", "list")))
}

// supportsCgo reports whether a port has cgo, whether or not this host has a C compiler for it.
func supportsCgo(goos, goarch string) bool {
	type port struct {
		GOOS, GOARCH string
		CgoSupported bool
	}
	var ports []port
	if err := json.Unmarshal(RunGo(nil, "tool", "dist", "list", "-json", "-broken"), &ports); err != nil {
		log.Fatal(err)
	}
	return slices.Contains(ports, port{goos, goarch, true})
}

// RunGo returns what the go command prints without the user's settings, such as GOEXPERIMENT.
func RunGo(settings []string, arguments ...string) []byte {
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "GO") && !strings.HasPrefix(setting, "GOCACHE=")
	})
	command := exec.Command(filepath.Join(build.Default.GOROOT, "bin", "go"), arguments...)
	command.Env = slices.Concat(inherited, []string{"GOENV=off", "GO111MODULE=off", "GOTOOLCHAIN=local"}, settings)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		log.Fatal(err)
	}
	return output
}
