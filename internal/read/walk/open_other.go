//go:build !unix

package walk

const noBlocking = 0
