package engine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"looksmith/grading/gradingtest"
	"looksmith/project/engine"
)

func run(t *testing.T, dir, tool string, arguments ...string) string {
	t.Helper()
	command := exec.Command(gradingtest.Tool(t, tool), arguments...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", tool, arguments, err, output)
	}
	return string(output)
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(parts ...string) string { return string(must(os.ReadFile(filepath.Join(parts...)))) }

// ribbonSum uses every ribbon of the fixture, whose names collide, hold code, and are Chinese.
const ribbonSum = "RIBBON_SKIN_DAY + RIBBON_SKIN_U591C + RIBBON_STEPS_A_B + RIBBON_STEPS_A_B_2 + RIBBON_STEPS_DEFINE_X_Y"

func TestShaderFunctionsCompile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	exported(t, dir, `{"target": "generic", "dir": "."}, {"target": "unreal", "dir": "unreal"}, {"target": "godot4", "dir": "godot"}`)
	for _, version := range []string{"330 core", "300 es"} {
		write(t, dir, "use.frag", "#version "+version+"\nprecision highp float;\n"+read(dir, "looksmith.glsl")+read(dir, "looksmith_ribbons.glsl")+
			"uniform sampler2D s; out vec4 c; void main() { c = looksmithRamp(s, "+ribbonSum+", 0.5); }")
		run(t, dir, "glslangValidator", "use.frag")
	}
	// Godot 4's functions are also GLSL, which catches a slip in their types though not in Godot's dialect.
	write(t, dir, "use.frag", "#version 330 core\n"+read(dir, "godot/looksmith.gdshaderinc")+read(dir, "godot/looksmith_ribbons.gdshaderinc")+
		"uniform sampler2D s; out vec4 c; void main() { c = looksmith_ramp(s, "+ribbonSum+", 0.5); }")
	run(t, dir, "glslangValidator", "use.frag")
	for _, name := range []string{"looksmith%.hlsl", "unreal/looksmith%.ush"} {
		write(t, dir, "use.hlsl", read(dir, strings.Replace(name, "%", "", 1))+read(dir, strings.Replace(name, "%", "_ribbons", 1))+`
			Texture2D t; SamplerState s;
			float4 main(float3 c : TEXCOORD0) : SV_Target {
				c = LooksmithBlend(t, t, s, 32, LooksmithTableMobile(t, s, 32, LooksmithDither(LooksmithEncode(c), c.xy)), 0.5);
				c = LooksmithMask(c, LooksmithDepth(t, s, c, LooksmithCurves(t, s, c, 1, LooksmithRec709), 0.5), 0.5);
				return LooksmithRamp(t, s, `+ribbonSum+`, LooksmithDecode(c).x);
			}`)
		run(t, dir, "glslangValidator", "-D", "-V", "-S", "frag", "-e", "main", "--auto-map-bindings", "use.hlsl")
	}
}

func TestUnitysShaderCompilesInBothColourSpaces(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	exported(t, dir, `{"target": "unity-builtin", "dir": "."}`)
	write(t, dir, "UnityCG.cginc", "float4 unity_OrthoParams, _ProjectionParams;\nfloat Linear01Depth(float z) { return z; }\n")
	write(t, dir, "pass.hlsl", regexp.MustCompile(`(?s)CGPROGRAM(.*)ENDCG`).FindStringSubmatch(read(dir, "LooksmithGrade.shader"))[1])
	for _, defines := range [][]string{{"-DUNITY_COLORSPACE_GAMMA"}, {"-DUNITY_UV_STARTS_AT_TOP=1", "-DUNITY_REVERSED_Z=1"}} {
		for stage, entry := range map[string]string{"vert": "Corner", "frag": "Grade"} {
			run(t, dir, "glslangValidator", append(defines, "-D", "-V", "-S", stage, "-e", entry, "--auto-map-bindings", "pass.hlsl")...)
		}
	}
}

func TestUnitysScriptsCompileAndMixAsThePreviewDoes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := exported(t, dir, `{"target": "unity-urp", "dir": "looks"}, {"target": "unity-builtin", "dir": "builtin"}`)
	write(t, dir, "Plugin.cs", string(s.Export.Profile().Plugin.Data))
	compile := func(arguments ...string) {
		t.Helper()
		// 649 is a field that only Unity's serializer sets.
		run(t, dir, "mcs", append(arguments, "-warnaserror", "-nowarn:649", must(filepath.Abs("testdata/Unity.cs")))...)
	}
	compile("-t:library", "builtin/*.cs")
	compile("-t:library", "looks/*.cs")
	compile("-out:play.exe", "-d:UNITY_EDITOR", "-d:UNITY_6000_0_OR_NEWER", "looks/*.cs", "Plugin.cs", must(filepath.Abs("testdata/Play.cs")))
	// Midnight is a quarter of the way from 22:00 to 06:00, and weights of 1 and 3 are a quarter and three.
	const want = `rain_lut.png 0.6000, fog_lut.png 0.4000, depth 0, last 1, neutral 0.0
rain_lut.png 0.3000, fog_lut.png 0.2000, depth 0, last 1, neutral 0.5
faded
night+rain_lut.png 0.1875, night+fog_lut.png 0.5625, depth 1, last 0, neutral 0.0
noon+rain_lut.png 0.0625, noon+fog_lut.png 0.1875, depth 0, last 1, neutral 0.0
0.25
`
	if diff := cmp.Diff(want, run(t, dir, "mono", "play.exe")); diff != "" {
		t.Error(diff)
	}
}

// The module stands in for Unreal's: an enum's member is its own name, and an asset prints what it is set to.
const unrealModule = `
class Names:
    def __getattr__(self, name): return name
TextureGroup = TextureMipGenSettings = TextureCompressionSettings = TextureFilter = TextureAddress = Names()
class Texture2D(dict):
    set_editor_property = dict.__setitem__
AssetImportTask = Texture2D
imported = {}
class AssetToolsHelpers:
    def get_asset_tools(): return AssetToolsHelpers
    def import_asset_tasks(tasks):
        for task in tasks:
            open(task["filename"]).close()
            imported[task["destination_path"] + "/" + task["destination_name"]] = Texture2D(name=task["destination_name"])
class EditorAssetLibrary:
    load_asset = imported.get
    def save_loaded_asset(asset): print(*asset.values())
`

func TestUnrealsScriptImportsEveryTexture(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	exported(t, dir, `{"target": "unreal", "dir": "."}`)
	write(t, dir, "unreal.py", unrealModule)
	output := run(t, dir, "python3", "-X", "utf8", "looksmith_import.py")
	if got, want := strings.Count(output, "\n"), len(must(filepath.Glob(filepath.Join(dir, "*.png")))); got != want {
		t.Errorf("imported %d of %d textures", got, want)
	}
	for _, want := range []string{
		`(?m)^noon_lut TEXTUREGROUP_COLOR_LOOKUP_TABLE TMGS_NO_MIPMAPS \w+ False TF_BILINEAR TA_CLAMP TA_CLAMP$`,
		`(?m)^skin_ramp TMGS_NO_MIPMAPS TC_EDITOR_ICON True TF_BILINEAR`,
		`(?m)^steps_ramp TMGS_NO_MIPMAPS TC_VECTOR_DISPLACEMENTMAP False TF_NEAREST`,
		`(?m)^黄昏__dusk__rain_lut_[0-9a-f]{8} TEXTUREGROUP`,
	} {
		if !regexp.MustCompile(want).MatchString(output) {
			t.Errorf("no line matches %s in\n%s", want, output)
		}
	}
}

func TestEveryTargetShipsCodeUnderNamesOfItsOwn(t *testing.T) {
	for _, p := range engine.Profiles {
		seen := map[string]bool{}
		for _, file := range p.Runtime(nil) {
			if seen[strings.ToLower(file.Name)] || len(file.Data) == 0 {
				t.Errorf("%s: %s is empty or stands twice", p.Name, file.Name)
			}
			seen[strings.ToLower(file.Name)] = true
		}
		if len(seen) == 0 {
			t.Errorf("%s ships nothing", p.Name)
		}
	}
}
