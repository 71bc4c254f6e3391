// Looksmith-cli bakes, checks and converts looks and ramps with no window. It builds without cgo.
package main

import (
	"os"

	"looksmith/app/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr)) }
