// Drives the component through a fade and a day, and prints the passes that it would draw.
using System;
using System.IO;
using Looksmith;
using UnityEngine;
using UnityEngine.Rendering;

static class Play
{
    static void Main()
    {
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        System.Globalization.CultureInfo.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
        var grade = new LooksmithGrade { manifest = new TextAsset(File.ReadAllText("looks/looksmith.json")) { name = "looks/looksmith.json" }, look = "rain" };
        grade.Faded += () => Console.WriteLine("faded");
        grade.FadeTo("fog", 10);
        grade.Advance(4);
        Show(grade);
        grade.FadeTo(null, 2);
        grade.Advance(1);
        Show(grade);
        grade.FadeToDay(0);
        grade.hour = 23;
        grade.daySeconds = 24;
        grade.Advance(1);
        grade.SetWeather("rain", 1);
        grade.SetWeather("fog", 3);
        Show(grade);
        Console.WriteLine(Manifest.Read(grade.manifest).FindRibbon("skin", "夜").x);
    }

    static void Show(LooksmithGrade grade)
    {
        var commands = new CommandBuffer();
        commands.Drawn = values =>
        {
            for (int i = 0; i < 4 && values.Vectors["_Shares"][i] > 0; i++)
                Console.Write("{0} {1:F4}, ", Path.GetFileName(values.Textures["_Look" + i].name), values.Vectors["_Shares"][i]);
            Console.WriteLine("depth {0}, last {1}, neutral {2:F1}", values.Vectors["_Depth"].x, values.Vectors["_Pass"].y, values.Vectors["_Pass"].z);
        };
        grade.Draw(commands, new RenderTexture(), new RenderTexture(), 16, 9);
        if (commands.Temporaries != 0) Console.WriteLine("a temporary texture leaked");
    }
}
