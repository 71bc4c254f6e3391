package cli

import (
	"fmt"
	"os"

	"looksmith/project"
)

type newCommand struct {
	Project string `arg:"" help:"The project file to create."`
}

func (n *newCommand) Run(c console) error {
	if _, err := os.Lstat(n.Project); err == nil {
		return fmt.Errorf("%s already exists: choose another name", n.Project)
	}
	if err := project.Save(project.New().WithLook(project.NewLook("neutral")), n.Project); err != nil {
		return err
	}
	fmt.Fprintln(c.out, n.Project)
	return nil
}
