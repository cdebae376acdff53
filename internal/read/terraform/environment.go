package terraform

import (
	"io/fs"
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/read/format"
)

// IsEnvironment reports whether a name has the form of a Terraform environment.
func IsEnvironment(name string) bool {
	return name == format.DefaultEnvironment || isVariableFile(name)
}

// HasEnvironment reports whether a file belongs to a module that has an environment.
func HasEnvironment(file format.Place, environment string) bool {
	return isConfiguration(path.Base(file.Path)) && hasEnvironment(file.Join(".."), environment)
}

func hasEnvironment(module format.Place, environment string) bool {
	if module.Tree == nil {
		return false
	}
	if environment == format.DefaultEnvironment {
		return true
	}
	_, err := fs.Stat(module.Tree, module.Join(environment).Entry)
	return err == nil
}

func isVariableFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}
