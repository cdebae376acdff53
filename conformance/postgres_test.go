//go:build conformance && linux

package conformance

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// nobody is the user and the group that run PostgreSQL for root, which it refuses.
const nobody = 65534

// postgres is a server on a loopback port. Its user "postgres" needs no password.
type postgres struct{ programs, port string }

// startPostgres runs a server with logical replication until the test ends.
func startPostgres(t *testing.T) postgres {
	t.Helper()
	_, port, err := net.SplitHostPort(freeAddr(t))
	if err != nil {
		t.Fatal(err)
	}
	server := postgres{programs: postgresPrograms(t), port: port}
	data, err := os.MkdirTemp("", "topicvet-postgres-") //nolint:usetesting // Another user cannot enter t.TempDir.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(data) })
	// SIGQUIT ends the server at once. Unlike SIGKILL, it also ends the child processes and frees the shared memory.
	attributes := &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() == 0 {
		attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		if err := os.Chown(data, nobody, nobody); err != nil {
			t.Fatal(err)
		}
	}
	asOwner := func(program string, args ...string) *exec.Cmd {
		command := server.command(t.Context(), program, append([]string{"-D", data}, args...)...)
		command.Dir = data
		command.SysProcAttr = attributes
		command.Cancel = func() error { return command.Process.Signal(syscall.SIGQUIT) }
		return command
	}
	printed(t, asOwner("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"), "")
	keepRunning(t, asOwner("postgres", "-h", "127.0.0.1", "-p", port, "-k", "", "-c", "wal_level=logical", "-c", "fsync=off"))
	server.await(t, "SELECT 1", "1")
	return server
}

// postgresPrograms returns the folder of the server's programs, which Debian does not put on PATH.
func postgresPrograms(t *testing.T) string {
	t.Helper()
	installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // The pattern is valid.
	if len(installed) > 0 {
		return filepath.Dir(installed[len(installed)-1])
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		t.Fatalf("this test needs a PostgreSQL server, such as Debian's package postgresql: %v", err)
	}
	return filepath.Dir(initdb)
}

func (p postgres) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, filepath.Join(p.programs, program), args...)
	command.Env = []string{"LC_ALL=C"} // A variable such as PGHOSTADDR could select another server.
	return command
}

// psql returns a command that runs the SQL of its standard input and prints bare values.
func (p postgres) psql(t *testing.T) *exec.Cmd {
	t.Helper()
	return p.command(t.Context(), "psql", "--host=127.0.0.1", "--port="+p.port, "--username=postgres",
		"--no-psqlrc", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1", "--dbname=dbname=postgres client_encoding=UTF8")
}

// await repeats a query until it has an answer.
func (p postgres) await(t *testing.T, query, want string) {
	t.Helper()
	patiently(t, func() error {
		command := p.psql(t)
		command.Stdin = strings.NewReader(query)
		out, _ := command.CombinedOutput() // An error is a wrong answer too.
		if got := strings.TrimSpace(string(out)); got != want {
			return fmt.Errorf("%s: got %q, want %q", query, got, want)
		}
		return nil
	})
}
