//go:build !noterraform

package ops

const readsTerraform = true
