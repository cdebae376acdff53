//go:build conformance

package conformance

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/conformance/kafka"
)

func TestSpringCreatesThePredictedTopicsAndGroups(t *testing.T) {
	const routing = `exceptionBasedDltRouting = @ExceptionBasedDltDestination(suffix = "-late", exceptions = IllegalStateException.class),`
	cluster := kafka.MustStart(t, kafka.Options{Properties: map[string]string{
		"offsets.topic.num.partitions": "1", "offsets.retention.check.interval.ms": "86400000",
	}})
	admin := cluster.MustAdmin(t)
	// Each of these releases names something differently from the one before.
	for version, dialect := range map[string][]string{
		"3.0.12": {"@ROUTING@", ""},
		"3.1.4":  {"@ROUTING@", ""},
		"3.2.4":  {"@ROUTING@", routing},
		"3.3.10": {"@ROUTING@", routing},
		"4.2.0": {
			"@ROUTING@", routing, "backoff = @Backoff", "backOff = @BackOff", "import org.springframework.retry.annotation.Backoff;", "",
		},
	} {
		t.Run(version, func(t *testing.T) {
			placeholders := strings.NewReplacer(append(dialect, "@BOOTSTRAP@", cluster.Bootstrap(), "@RUN@", "v"+version+".")...)
			folder := unpackProject(t, "testdata/spring.txtar", placeholders)
			pom := strings.ReplaceAll(string(contentOf(t, "spring-pom.xml")), "${kafka.version}", version)
			writeFile(t, filepath.Join(folder, "pom.xml"), pom)
			predicted := predictNames(t, folder, func(listedName) bool { return true })
			t.Logf("%d topics and %d groups are predicted", len(predicted.Topics), len(predicted.Groups))

			before := actualNames(t, admin)
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			application, err := kafka.SpringApplication(ctx, version, filepath.Join(folder, "src/main/java/Depot.java"))
			if err != nil {
				t.Fatal(err)
			}
			printed(t, application, "")
			requireNewNames(t, admin, before, predicted)
		})
	}
}
