//go:build !light

package read

import "github.com/topicvet/topicvet/internal/read/appsettings"

var parseTOML = appsettings.ParseTOML
