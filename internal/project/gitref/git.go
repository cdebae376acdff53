// Package gitref shows a Git repository as it was where the current branch
// left another. It runs the git program, and changes nothing.
package gitref

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// repository is a work tree: the user's, or a submodule's.
type repository struct {
	folder string
	// foreign is set for a folder that a hook's variables may not be about.
	foreign bool

	mutex    sync.Mutex
	reader   *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func (r *repository) command(args ...string) *exec.Cmd {
	command := exec.Command("git", args...)
	command.Dir = r.folder
	for _, variable := range command.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if !r.foreign || name != "GIT_DIR" && name != "GIT_WORK_TREE" && name != "GIT_INDEX_FILE" {
			command.Env = append(command.Env, variable)
		}
	}
	command.Env = append(command.Env, "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
	return command
}

// run returns what git prints. Its error is git's own first line.
func (r *repository) run(args ...string) (string, error) {
	output, err := r.command(args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		said, _, _ := strings.Cut(strings.TrimPrefix(string(exit.Stderr), "fatal: "), "\n")
		err = fmt.Errorf("git %s: %s", args[0], glyph.Visible(cmp.Or(said, exit.Error())))
	}
	return strings.TrimSuffix(string(output), "\n"), err
}

// records returns the output of a command that was given -z.
func (r *repository) records(args ...string) ([]string, error) {
	output, err := r.run(args...)
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 }), err
}

func findRepository(folder string) (*repository, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, errors.New("the git program is not on the PATH")
	}
	root, err := (&repository{folder: folder, foreign: true}).run("rev-parse", "--show-toplevel")
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return nil, fmt.Errorf("the folder %s is not in a Git repository", glyph.Quote(folder))
	} else if err != nil {
		return nil, err
	}
	root, err = filepath.EvalSymlinks(root)
	return &repository{folder: root}, err
}

// mergeBase returns the last commit that ref and HEAD share.
func (r *repository) mergeBase(ref string) (string, error) {
	if ref == "" || ref[0] == '-' {
		return "", fmt.Errorf("%s is not a Git ref: give a branch, tag or commit, such as origin/main", glyph.Quote(ref))
	}
	// A suffix cannot follow every form of ref, so it is added in a second step.
	commit, err := r.run("rev-parse", "--verify", "--quiet", ref)
	if err == nil {
		commit, err = r.run("rev-parse", "--verify", "--quiet", commit+"^{commit}")
	}
	if err != nil || commit[0] == '^' {
		return "", r.missing("Git knows no commit " + glyph.Quote(ref))
	}
	base, err := r.run("merge-base", commit, "HEAD")
	if err != nil {
		return "", r.missing(glyph.Quote(ref) + " and HEAD have no commit in common")
	}
	return base, nil
}

func (r *repository) missing(what string) error {
	if shallow, _ := r.run("rev-parse", "--is-shallow-repository"); shallow == "true" {
		what += "\nThis is a shallow clone. Fetch the history of both branches: git fetch --unshallow, " +
			"or fetch-depth: 0 in GitHub Actions, or GIT_DEPTH: 0 in GitLab."
	} else {
		what += "\nName the branch that you will merge into, and fetch it if necessary: git branch --all lists those that are here."
	}
	return errors.New(what)
}

// blob returns an object's content. One process serves all of them.
func (r *repository) blob(object string) ([]byte, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err := r.startReader(); err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintln(r.requests, object); err != nil {
		return nil, err
	}
	header, _ := r.answers.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(header, object+" blob %d", &size); err != nil {
		return nil, fmt.Errorf("the repository lacks the object %s", object)
	}
	if size > read.MaxListBytes {
		_, err := r.answers.Discard(size + 1)
		return nil, cmp.Or[error](err, decode.TooLargeError{Limit: read.MaxListBytes})
	}
	content := make([]byte, size+1)
	_, err := io.ReadFull(r.answers, content)
	return bytes.TrimSuffix(content, []byte("\n")), err
}

func (r *repository) startReader() (err error) {
	if r.reader != nil {
		return nil
	}
	reader := r.command("cat-file", "--batch")
	r.requests, err = reader.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := reader.StdoutPipe()
	if err != nil {
		return err
	}
	if err := reader.Start(); err != nil {
		return err
	}
	r.reader, r.answers = reader, bufio.NewReader(answers)
	return nil
}

func (r *repository) close() {
	if r.reader != nil {
		_ = r.requests.Close() // Any failure has shown already, in a read.
		_ = r.reader.Wait()
	}
}

func isCheckedOut(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, ".git"))
	return err == nil
}
