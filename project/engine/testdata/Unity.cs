// As little of Unity's API as our scripts need to compile.
// The few bodies that matter record what they are given, so that Play.cs can print it.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;

namespace UnityEngine
{
    public class Object { public HideFlags hideFlags; public string name; public static void DestroyImmediate(Object o) { } }
    public class Component : Object
    {
        public T GetComponent<T>() => default(T);
        public bool TryGetComponent<T>(out T component) { component = default(T); return false; }
    }
    public class Behaviour : Component { public bool isActiveAndEnabled => true; }
    public class MonoBehaviour : Behaviour { }
    public class ScriptableObject : Object { }
    public class Camera : Behaviour { public DepthTextureMode depthTextureMode { get; set; } }
    public class TextAsset : Object { public string text { get; } public TextAsset(string text) { this.text = text; } }
    public class Shader : Object { public static Shader Find(string name) => new Shader(); public static int PropertyToID(string name) => 0; }
    public class Material : Object { public Material(Shader shader) { } }
    public class Texture : Object { public int width { get; set; } public int height { get; set; } public Experimental.Rendering.GraphicsFormat graphicsFormat { get; } }
    public class Texture2D : Texture { public static Texture2D whiteTexture { get; } = new Texture2D { name = "white" }; }
    public class RenderTexture : Texture
    {
        public RenderTextureFormat format { get; set; }
        public static RenderTexture GetTemporary(int width, int height, int depthBuffer, RenderTextureFormat format) => null;
        public static void ReleaseTemporary(RenderTexture temp) { }
    }
    public struct RenderTextureDescriptor { public int width { get; set; } public int height { get; set; } public int depthBufferBits { get; set; } public int msaaSamples { get; set; } }
    public class MaterialPropertyBlock
    {
        public readonly Dictionary<string, Vector4> Vectors = new Dictionary<string, Vector4>();
        public readonly Dictionary<string, Texture> Textures = new Dictionary<string, Texture>();
        public void Clear() { Vectors.Clear(); Textures.Clear(); }
        public void SetVector(string name, Vector4 value) => Vectors[name] = value;
        public void SetTexture(string name, Texture value) { if (value == null) throw new ArgumentNullException(name); Textures[name] = value; }
    }
    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public float this[int i] { get { return new[] { x, y, z, w }[i]; } set { if (i == 0) x = value; else if (i == 1) y = value; else if (i == 2) z = value; else w = value; } }
    }
    public struct Matrix4x4 { public static Matrix4x4 identity => new Matrix4x4(); }
    public struct Mathf
    {
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Repeat(float t, float length) => t - (float)Math.Floor(t / length) * length;
    }
    public static class JsonUtility
    {
        public static T FromJson<T>(string json) =>
            (T)Read(new Queue<string>(Regex.Matches(json, "\"[^\"]*\"|[][{}]|[-+.e0-9]+").Cast<Match>().Select(m => m.Value)), typeof(T));

        // Enough for a file with no escapes, whose unknown fields are plain values.
        static object Read(Queue<string> tokens, Type type)
        {
            string token = tokens.Dequeue();
            if (token == "[")
            {
                var items = new System.Collections.ArrayList();
                while (tokens.Peek() != "]") items.Add(Read(tokens, type.GetElementType()));
                tokens.Dequeue();
                return items.ToArray(type.GetElementType());
            }
            if (token != "{") return Convert.ChangeType(token.Trim('"'), type);
            object result = Activator.CreateInstance(type);
            while ((token = tokens.Dequeue()) != "}")
            {
                var field = type.GetField(token.Trim('"'));
                object value = Read(tokens, field?.FieldType ?? typeof(string));
                field?.SetValue(result, value);
            }
            return result;
        }
    }
    public class Application { public static bool isPlaying => true; public static bool runInBackground { get; set; } }
    public class Time { public static float deltaTime => 0; }
    public class QualitySettings { public static ColorSpace activeColorSpace => ColorSpace.Linear; }
    public class Resources { public static T[] FindObjectsOfTypeAll<T>() where T : Object => new T[0]; }
    public class Graphics { public static void Blit(Texture source, RenderTexture dest) { } public static void ExecuteCommandBuffer(Rendering.CommandBuffer buffer) { } }
    public enum HideFlags { HideAndDontSave = 61 }
    public enum ColorSpace { Gamma, Linear }
    public enum FilterMode { Point }
    public enum MeshTopology { Triangles }
    public enum RenderTextureFormat { ARGBHalf = 2 }
    public enum RenderTextureReadWrite { Linear = 1 }
    [Flags] public enum DepthTextureMode { Depth = 1 }
    public class ExecuteAlways : Attribute { }
    public class SerializeField : Attribute { }
    public class HideInInspector : Attribute { }
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
}

namespace UnityEngine.Experimental.Rendering
{
    public enum GraphicsFormat { None }
    public class GraphicsFormatUtility { public static bool IsSRGBFormat(GraphicsFormat format) => false; }
}

namespace UnityEngine.Rendering
{
    public struct RenderTargetIdentifier
    {
        public RenderTargetIdentifier(int nameID) { }
        public static implicit operator RenderTargetIdentifier(Texture tex) => new RenderTargetIdentifier();
    }
    public class CommandBuffer
    {
        public Action<MaterialPropertyBlock> Drawn;
        public int Temporaries;
        public string name { get; set; }
        public void Clear() { }
        public void Release() { }
        public void SetGlobalTexture(string name, RenderTargetIdentifier value) { }
        public void SetRenderTarget(RenderTargetIdentifier rt) { }
        public void GetTemporaryRT(int nameID, RenderTextureDescriptor desc) => Temporaries++;
        public void GetTemporaryRT(int nameID, int width, int height, int depthBuffer, FilterMode filter, RenderTextureFormat format, RenderTextureReadWrite readWrite) => Temporaries++;
        public void ReleaseTemporaryRT(int nameID) => Temporaries--;
        public void DrawProcedural(Matrix4x4 matrix, Material material, int shaderPass, MeshTopology topology, int vertexCount, int instanceCount, MaterialPropertyBlock properties) => Drawn(properties);
    }
    public struct ScriptableRenderContext { public void ExecuteCommandBuffer(CommandBuffer commandBuffer) { } }
    public static class CommandBufferPool { public static CommandBuffer Get(string name) => null; public static void Release(CommandBuffer buffer) { } }
    public class RTHandle { public RenderTargetIdentifier nameID { get; } }
    public static class Blitter { public static void BlitTexture(CommandBuffer cmd, RTHandle source, Vector4 scaleBias, float mipLevel, bool bilinear) { } }
    public class ContextContainer { public T Get<T>() where T : new() => new T(); }
    public class UnsafeCommandBuffer { }
    public struct CommandBufferHelpers { public static CommandBuffer GetNativeCommandBuffer(UnsafeCommandBuffer baseBuffer) => null; }
}

namespace UnityEngine.Rendering.RenderGraphModule
{
    [Flags] public enum AccessFlags { Read = 1, ReadWrite = 3 }
    public struct TextureHandle
    {
        public static implicit operator RenderTargetIdentifier(TextureHandle texture) => new RenderTargetIdentifier();
        public static implicit operator RTHandle(TextureHandle texture) => null;
    }
    public struct TextureDesc { public string name; public bool clearBuffer; }
    public class UnsafeGraphContext { public UnsafeCommandBuffer cmd { get; } }
    public delegate void BaseRenderFunc<PassData, ContextType>(PassData data, ContextType renderGraphContext) where PassData : class, new();
    public interface IUnsafeRenderGraphBuilder : IDisposable
    {
        void UseTexture(TextureHandle input, AccessFlags flags);
        void SetRenderFunc<PassData>(BaseRenderFunc<PassData, UnsafeGraphContext> renderFunc) where PassData : class, new();
    }
    public class RenderGraph
    {
        public TextureDesc GetTextureDesc(TextureHandle texture) => new TextureDesc();
        public TextureHandle CreateTexture(TextureDesc desc) => new TextureHandle();
        public IUnsafeRenderGraphBuilder AddUnsafePass<PassData>(string passName, out PassData passData) where PassData : class, new() { passData = null; return null; }
    }
}

namespace UnityEngine.Rendering.Universal
{
    using RenderGraphModule;

    public enum RenderPassEvent { AfterRenderingPostProcessing = 600 }
    [Flags] public enum ScriptableRenderPassInput { None = 0, Depth = 1, Color = 4 }
    public struct CameraData { public Camera camera; public ScriptableRenderer renderer; public RenderTextureDescriptor cameraTargetDescriptor; }
    public struct RenderingData { public CameraData cameraData; }
    public class UniversalCameraData { public RenderTextureDescriptor cameraTargetDescriptor; }
    public class UniversalResourceData { public TextureHandle activeColorTexture { get; } public TextureHandle cameraDepthTexture { get; } }
    public abstract class ScriptableRenderer { public RTHandle cameraColorTargetHandle { get; } public void EnqueuePass(ScriptableRenderPass pass) { } }
    public abstract class ScriptableRendererFeature : ScriptableObject
    {
        public abstract void Create();
        public abstract void AddRenderPasses(ScriptableRenderer renderer, ref RenderingData renderingData);
    }
    public abstract class ScriptableRenderPass
    {
        public RenderPassEvent renderPassEvent { get; set; }
        public void ConfigureInput(ScriptableRenderPassInput passInput) { }
#if UNITY_6000_0_OR_NEWER
        public bool requiresIntermediateTexture { get; set; }
        public virtual void RecordRenderGraph(RenderGraph renderGraph, ContextContainer frameData) { }
#else
        public abstract void Execute(ScriptableRenderContext context, ref RenderingData renderingData);
#endif
    }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    using Object = UnityEngine.Object;

    public class AssetPostprocessor { }
    public class InitializeOnLoadAttribute : Attribute { }
    public class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public class MenuCommand { public Object context; }
    public class EditorPrefs { public static string GetString(string key) => ""; public static void SetString(string key, string value) { } }
    public class EditorUtility { public static void SetDirty(Object target) { } public static string OpenFilePanel(string title, string directory, string extension) => ""; }
    public class AssetDatabase
    {
        public static string GetAssetPath(Object assetObject) => assetObject.name;
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => System.IO.File.Exists(assetPath) ? new Texture2D { name = assetPath } as T : null;
        public static void ImportAsset(string path) { }
        public static void SaveAssets() { }
    }
    public class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction update;
        public static double timeSinceStartup => 0;
        public static bool isCompiling => false;
        public static bool isUpdating => false;
        public static bool isPlaying { get; set; }
        public static void QueuePlayerLoopUpdate() { }
    }
}

namespace UnityEditorInternal
{
    public class InternalEditorUtility { public static void RepaintAllViews() { } }
}
#endif
