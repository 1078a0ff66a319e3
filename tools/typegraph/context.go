package main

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

// buildContext asks the go command which tags it sets for a platform, so that none is assumed here.
func buildContext(platform, tags string) *build.Context {
	context := &build.Context{BuildTags: strings.Split(tags, ",")}
	context.GOOS, context.GOARCH, _ = strings.Cut(platform, "/")
	cgo := make(chan bool)
	go func() { cgo <- supportsCgo(context.GOOS, context.GOARCH) }()
	port := []string{"GOOS=" + context.GOOS, "GOARCH=" + context.GOARCH}
	lines := strings.Split(string(runGo(port, "list", "-e", "-f", contextTemplate, "unsafe")), "\n")
	context.Compiler = lines[0]
	context.ToolTags, context.ReleaseTags = strings.Fields(lines[1]), strings.Fields(lines[2])
	context.CgoEnabled = <-cgo
	return context
}

// supportsCgo reports whether a port has cgo, whether or not this host has a C compiler for it.
func supportsCgo(goos, goarch string) bool {
	type port struct {
		GOOS, GOARCH string
		CgoSupported bool
	}
	var ports []port
	if err := json.Unmarshal(runGo(nil, "tool", "dist", "list", "-json", "-broken"), &ports); err != nil {
		log.Fatal(err)
	}
	return slices.Contains(ports, port{goos, goarch, true})
}

// runGo returns what the go command prints without the user's settings, such as GOEXPERIMENT.
func runGo(settings []string, arguments ...string) []byte {
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "GO") && !strings.HasPrefix(setting, "GOCACHE=")
	})
	command := exec.Command(filepath.Join(build.Default.GOROOT, "bin", "go"), arguments...)
	command.Env = slices.Concat(inherited, []string{"GOENV=off", "GO111MODULE=off", "GOTOOLCHAIN=local"}, settings)
	command.Stderr = os.Stderr
	return must(command.Output())
}
