package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/web/ops"
)

const descriptionName = "site.json"

// company is the flags that make the page a company's own. Each may be empty.
type company struct{ config, existing, date string }

// describe returns the content of site.json.
func (c company) describe() ([]byte, error) {
	defaults, err := c.settings()
	if err != nil {
		return nil, err
	}
	description, err := ops.NewSite(defaults)
	if err != nil {
		return nil, err
	}
	description.ExistingDate, err = c.listedOn()
	if err != nil {
		return nil, err
	}
	return json.Marshal(description)
}

func (c company) settings() (settings ops.Settings, err error) {
	if c.config != "" {
		settings.Config, err = readConfig(c.config)
		if err != nil {
			return settings, err
		}
		settings.Baseline, err = readText(filepath.Join(filepath.Dir(c.config), config.BaselineName))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return settings, err
		}
	}
	if c.existing == "" {
		return settings, nil
	}
	settings.Existing, err = readText(c.existing)
	if err == nil && strings.TrimSpace(settings.Existing) == "" {
		err = fmt.Errorf("%s is empty: list the cluster's topics again, or leave out --existing", c.existing)
	}
	return settings, err
}

func (c company) listedOn() (string, error) {
	switch {
	case c.existing == "" && c.date != "":
		return "", errors.New("--existing-date needs --existing")
	case c.existing == "":
		return "", nil
	case c.date != "":
		if _, err := time.Parse(time.DateOnly, c.date); err != nil {
			return "", fmt.Errorf("--existing-date: %q is not a date: write it as YYYY-MM-DD", c.date)
		}
		return c.date, nil
	}
	info, err := os.Stat(c.existing)
	if err != nil {
		return "", err
	}
	return info.ModTime().UTC().Format(time.DateOnly), nil
}

func readText(path string) (string, error) {
	file, err := decode.Open(os.DirFS(filepath.Dir(path)), filepath.Base(path), path, format.MaxBytes)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	return file.Text, nil
}
