package main

import (
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/packages"

	"github.com/topicvet/topicvet/internal/cli"
	"github.com/topicvet/topicvet/internal/rules"
)

// holdToContract compares what exists with a list that may only grow: -update
// adds lines, and never takes one away.
func holdToContract(t *testing.T, name string, current []string) {
	t.Helper()
	path := "testdata/contract/" + name
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range promised {
		if !slices.Contains(current, line) {
			t.Errorf("%s promises what is gone or changed: %s", path, line)
		}
	}
	if *update {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, current))))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range current {
		if !slices.Contains(promised, line) {
			t.Errorf("%s lacks %s; run with -update to promise it", path, line)
		}
	}
}

func TestContractOfCommands(t *testing.T) {
	var lines []string
	var visit func(command *cobra.Command)
	visit = func(command *cobra.Command) {
		lines = append(lines, command.CommandPath())
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			long := command.CommandPath() + " --" + flag.Name
			lines = append(lines, fmt.Sprintf("%s (%s)", long, flag.Value.Type()))
			if flag.Shorthand != "" {
				lines = append(lines, long+" is -"+flag.Shorthand)
			}
			if complete, ok := command.GetFlagCompletionFunc(flag.Name); ok {
				choices, _ := complete(command, nil, "")
				for _, choice := range choices {
					lines = append(lines, long+"="+choice)
				}
			}
		})
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(cli.Root())
	holdToContract(t, "commands.txt", lines)
}

func TestContractOfRules(t *testing.T) { holdToContract(t, "rules.txt", rules.IDs()) }

func TestContractOfGoAPI(t *testing.T) {
	const module = "github.com/topicvet/topicvet"
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, module, module+"/topic", module+"/mirror")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load the packages", err)
	}
	var lines []string
	for _, p := range loaded {
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describeObject(p.Name+"."+name, object)...)
			}
		}
	}
	for _, line := range lines {
		if strings.Contains(line, "/internal/") {
			t.Errorf("an internal type is exported: %s", line)
		}
	}
	holdToContract(t, "api.txt", lines)
}

func describeObject(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(object.Type()), object.Val())}
	case *types.TypeName:
		var lines []string
		if structure, ok := object.Type().Underlying().(*types.Struct); ok {
			lines = append(lines, name+" struct")
			for i := range structure.NumFields() {
				if field := structure.Field(i); field.Exported() {
					lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s.%s %s %s", name, field.Name(), spell(field.Type()), structure.Tag(i))))
				}
			}
		} else {
			lines = append(lines, name+" "+spell(object.Type().Underlying()))
		}
		for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, name+"."+method.Obj().Name()+" "+spell(method.Type()))
			}
		}
		return lines
	}
	return []string{name + " " + spell(object.Type())}
}

// spell leaves out the names of parameters, which may change. An interface is
// one line, as a new method would break those who implement it.
func spell(t types.Type) string {
	var parts []string
	switch t := t.(type) {
	case *types.Signature:
		return "func" + spell(t.Params()) + map[bool]string{true: " variadic "}[t.Variadic()] + spell(t.Results())
	case *types.Tuple:
		for variable := range t.Variables() {
			parts = append(parts, spell(variable.Type()))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Name()+" "+spell(method.Type()))
		}
		return "interface{" + strings.Join(parts, "; ") + "}"
	}
	return types.TypeString(t, func(p *types.Package) string { return strings.TrimPrefix(p.Path(), "github.com/topicvet/") })
}
