//go:build conformance

package kafka

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// defaultVersion is the Kafka release that runs unless TOPICVET_KAFKA_VERSION names another.
const defaultVersion = "4.4.0"

// Version returns the Kafka release under test.
func Version() string {
	return cmp.Or(os.Getenv("TOPICVET_KAFKA_VERSION"), defaultVersion)
}

// Classpath returns the jars of [Version] as a Java class path. Maven resolves
// them once for each version and each content of the pom; the answer is kept
// under conformance/target.
func Classpath() (string, error) { return classpath() }

var classpath = sync.OnceValues(func() (string, error) { return jarsOf("pom.xml", Version()) })

func jarsOf(pomName, version string) (string, error) {
	root, err := moduleRoot()
	if err != nil {
		return "", err
	}
	pom := filepath.Join(root, "conformance", pomName)
	content, err := os.ReadFile(pom)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(content)
	cache := filepath.Join(root, "conformance", "target", fmt.Sprintf("classpath-%s-%x", version, sum[:6]))
	if jars, err := readClasspath(cache); err == nil {
		return jars, nil
	}
	if err := publish(cache, func(draft string) error { return resolve(pom, version, draft) }); err != nil {
		return "", err
	}
	return readClasspath(cache)
}

func resolve(pom, version, output string) error {
	cmd := exec.Command("mvn", "--batch-mode", "--quiet", "--file", pom,
		"-Dkafka.version="+version, "-Dmdep.outputFile="+output, "dependency:build-classpath")
	dieWithParent(cmd)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("resolve Kafka %s with Maven: %w\n%s", version, err, out)
	}
	return nil
}

// readClasspath checks each jar, because Maven's repository can be emptied while the cache stays.
func readClasspath(file string) (string, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	jars := strings.TrimSpace(string(content))
	if jars == "" {
		return "", fmt.Errorf("%s names no jars", file)
	}
	for _, jar := range filepath.SplitList(jars) {
		if _, err := os.Stat(jar); err != nil {
			return "", err
		}
	}
	return jars, nil
}
