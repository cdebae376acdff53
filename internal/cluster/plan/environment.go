package plan

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/terraform"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// SplitEnvironment splits "prod@prod.tfvars" into a cluster and its environment, if it has one.
func SplitEnvironment(text string) (cluster, environment string) {
	cluster, environment, _ = strings.Cut(text, "@")
	if !isEnvironment(environment) {
		return text, ""
	}
	files := strings.Split(environment, "+")
	for i, file := range files {
		files[i] = path.Clean(file)
	}
	return cluster, strings.Join(files, "+")
}

func isEnvironment(name string) bool {
	return terraform.IsEnvironment(name) || format.IsValuesEnvironment(name)
}

// CheckEnvironmentExists refuses a chosen environment that none of the inputs has.
func CheckEnvironmentExists(inputs []read.Input, environment string) error {
	if environment == "" {
		return nil
	}
	if !isEnvironment(environment) {
		return fmt.Errorf("%s is not an environment: name a chart's values file (.yaml) or a module's variable file (.tfvars)",
			glyph.Quote(environment))
	}
	has := func(input read.Input) bool {
		return terraform.HasEnvironment(input.Place, environment) || format.HasValuesEnvironment(input.Place, environment)
	}
	if slices.ContainsFunc(inputs, has) {
		return nil
	}
	if format.IsValuesEnvironment(environment) {
		return fmt.Errorf("no chart that was named has the values file %s: write its path relative to the chart's folder", environment)
	}
	return fmt.Errorf("no Terraform module that was read has the environment %s: write its path relative to the module's folder",
		environment)
}

// checkOneEnvironment refuses topics that depend on an environment, while none is chosen.
func checkOneEnvironment(names []*inventory.Name, cluster string) error {
	var choices []string
	problem := "Terraform's topics depend on a variable file; choose one"
	for _, name := range names {
		if environment := name.Environment().Name; environment != "" {
			if name.Environment().Sort == inventory.ValuesFile {
				problem = "the chart's topics depend on a values file; choose one"
			}
			cluster = cmp.Or(cluster, name.Cluster().ID, "default")
			choices = append(choices, "--cluster "+cluster+"@"+environment)
		}
	}
	if len(choices) == 0 {
		return nil
	}
	slices.Sort(choices)
	return refusal(problem, slices.Compact(choices),
		"For none, give --cluster "+cluster+"@"+format.DefaultEnvironment+". Add -b if the config does not have that cluster.")
}
