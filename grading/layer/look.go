package layer

// look applies another look, as a base that several share. At full strength its layers take its
// place, so a curves texture can still hold them.
var look = &Type{
	Name: "look", Label: "Base look", Family: familyLinked,
	Params: []Param{{Name: "look", Label: "Look", Kind: KindLook}},
	link: func(l Layer, links Links) (Stack, error) {
		base, err := links.Look(l.Value("look").Text)
		if err != nil || l.Strength >= 1 || len(base.steps) == 0 {
			return base, err
		}
		var content Digest
		perChannel := true
		for _, step := range base.steps {
			content, perChannel = content.Then(step.Digest), perChannel && step.PerChannel
		}
		s := l.single(base.Apply, perChannel, content)
		s.cost += base.cost
		return s, nil
	},
}
