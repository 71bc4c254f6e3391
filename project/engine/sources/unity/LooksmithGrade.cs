// Every export writes this file again: to change it, derive from it.
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Looksmith
{
    /// <summary>Which looks a camera shows: one look, a fade between any two, or the day cycle with weather.</summary>
    [ExecuteAlways, RequireComponent(typeof(Camera)), AddComponentMenu("Rendering/Looksmith Grade")]
    public class LooksmithGrade : MonoBehaviour
    {
        public enum Lookup { Table, Mobile, Curves }

        [Serializable] public class Weather { public string name; [Range(0, 1)] public float weight; }

        [Tooltip("looksmith.json. The textures beside it are found for you.")] public TextAsset manifest;
        [Tooltip("The name of a look. None is neutral.")] public string look = "";
        public Lookup lookup;
        public bool dither;
        [Tooltip("Show the timeline at the hour below instead of the look.")] public bool dayCycle;
        [Range(0, 24)] public float hour = 12;
        [Tooltip("How long a whole day takes. 0 stops the clock.")] public float daySeconds;
        public List<Weather> weathers = new List<Weather>();
        [Tooltip("Any texture, or a render texture. Red is graded and black is spared.")] public Texture mask;
        [Range(0, 1)] public float maskStrength = 1;
        public bool maskInvert;
        [Tooltip("The doctor's chart, shown in place of the scene.")] public Texture chart;

        /// <summary>Raised when a fade ends.</summary>
        public event Action Faded;

        // These references are what puts the shader and the textures in a build.
        [SerializeField, HideInInspector] Shader shader;
        [SerializeField, HideInInspector] List<string> files = new List<string>();
        [SerializeField, HideInInspector] List<Texture2D> textures = new List<Texture2D>();

        readonly List<Manifest.Part> mix = new List<Manifest.Part>(), fadedFrom = new List<Manifest.Part>();
        Manifest data = new Manifest();
        TextAsset read;
        LooksmithPasses passes;
        Func<string, float> weightOf;
        float fadeSeconds, fadeLeft;

        /// <summary>Fades from whatever is on screen, even part of another fade. Null fades to neutral.</summary>
        public void FadeTo(string newLook, float seconds)
        {
            StartFade(seconds);
            look = newLook;
            dayCycle = false;
        }

        public void FadeToDay(float seconds)
        {
            StartFade(seconds);
            dayCycle = true;
        }

        public void SetWeather(string weatherName, float weight)
        {
            var weather = weathers.Find(w => w.name == weatherName);
            if (weather == null) weathers.Add(weather = new Weather { name = weatherName });
            weather.weight = weight;
        }

        /// <summary>Moves the clock and the fade on. It is called every frame.</summary>
        public void Advance(float seconds)
        {
            if (dayCycle && daySeconds > 0) hour = Mathf.Repeat(hour + 24 * seconds / daySeconds, 24);
            if (fadeLeft <= 0) return;
            fadeLeft = Mathf.Max(0, fadeLeft - seconds);
            if (fadeLeft == 0) Faded?.Invoke();
        }

        /// <summary>What is on screen now. Whatever share is left over is neutral.</summary>
        public List<Manifest.Part> Mix()
        {
            if (read != manifest) Reload();
            mix.Clear();
            float old = fadeLeft > 0 ? fadeLeft / fadeSeconds : 0;
            foreach (var part in fadedFrom) data.Add(mix, part.look, part.weather, part.share * old);
            if (dayCycle) data.AddDay(mix, hour, weightOf ?? (weightOf = WeightOf), 1 - old);
            else data.Add(mix, look, null, 1 - old);
            return mix;
        }

        /// <summary>Whether Draw would change anything.</summary>
        public bool Active => isActiveAndEnabled && shader != null && (chart != null || Mix().Count > 0);

        public bool NeedsDepth
        {
            get
            {
                foreach (var part in Mix())
                    if (data.Find(part.look).HasDepth) return true;
                return false;
            }
        }

        /// <summary>Records the grade from one render texture into another of the given size.</summary>
        public void Draw(CommandBuffer commands, RenderTargetIdentifier source, RenderTargetIdentifier destination, int width, int height)
        {
            if (passes == null) passes = new LooksmithPasses(this, shader);
            var parts = Mix();
            passes.Draw(commands, data, parts, source, destination, width, height);
        }

        public Texture2D FindTexture(string file)
        {
            int i = files.IndexOf(file);
            return i < 0 ? null : textures[i];
        }

        /// <summary>Reads the manifest again. In the editor it also finds the textures.</summary>
        public void Reload()
        {
            read = manifest;
            data = manifest == null ? new Manifest() : Manifest.Read(manifest);
#if UNITY_EDITOR
            if (shader == null) shader = Shader.Find("Hidden/Looksmith/Grade");
            var named = new List<string>();
            foreach (var each in data.looks)
            {
                named.AddRange(new[] { each.table, each.curves });
                foreach (var sky in each.weathers) named.Add(sky.table);
                if (each.HasDepth) named.AddRange(new[] { each.depth.curve, each.depth.far });
            }
            string path = manifest == null ? "" : UnityEditor.AssetDatabase.GetAssetPath(manifest);
            string folder = path.Substring(0, path.LastIndexOf('/') + 1);
            if (!Application.isPlaying && string.Join("/", named) != string.Join("/", files)) UnityEditor.EditorUtility.SetDirty(this);
            files = named;
            textures = named.ConvertAll(file => UnityEditor.AssetDatabase.LoadAssetAtPath<Texture2D>(folder + file));
#endif
        }

        float WeightOf(string weatherName)
        {
            foreach (var weather in weathers)
                if (weather.name == weatherName) return Mathf.Max(0, weather.weight);
            return 0;
        }

        void StartFade(float seconds)
        {
            var now = Mix();
            fadedFrom.Clear();
            fadedFrom.AddRange(now);
            fadeLeft = fadeSeconds = Mathf.Max(seconds, 1e-6f);
        }

        protected virtual void OnEnable() => Reload();

        protected virtual void Update()
        {
            if (Application.isPlaying) Advance(Time.deltaTime);
        }

        protected virtual void OnDisable()
        {
            passes?.Release();
            passes = null;
        }
    }

#if UNITY_EDITOR
    /// <summary>Follows an export that changed a saturation, the timeline or the list of looks.</summary>
    class LooksmithReloader : UnityEditor.AssetPostprocessor
    {
        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            if (!Array.Exists(imported, path => path.EndsWith("/looksmith.json"))) return;
            foreach (var grade in Resources.FindObjectsOfTypeAll<LooksmithGrade>()) grade.Reload();
        }
    }
#endif
}
