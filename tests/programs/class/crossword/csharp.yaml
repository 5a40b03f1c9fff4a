console-app:
  passes: all
  saved: utf-8-sig
  files:
    ConsoleApp1/Properties/AssemblyInfo.cs: |
      using System.Reflection;
      [assembly: AssemblyTitle("ConsoleApp1")]
    ConsoleApp1/obj/Debug/.NETFramework,Version=v4.7.2.AssemblyAttributes.cs: // generated
    ConsoleApp1/Program.cs: |
      using System;
      using System.Collections.Generic;
      using System.Linq;
      using System.Threading.Tasks;
      namespace ConsoleApp1
      {
          class Program
          {
              @solve.cs
              static void Main(string[] args)
              {
                  Console.Title = "Кроссворд";
                  Console.Clear();
                  Console.Write("Введите N: ");
                  n = Convert.ToInt32(Console.ReadLine());
                  g = new char[n][];
                  for (int i = 0; i < n; i++) g[i] = Console.ReadLine().ToCharArray();
                  Console.WriteLine("Введите слова:");
                  words = Console.ReadLine().Split(' ').ToList();
                  Console.ForegroundColor = ConsoleColor.Green;
                  if (Solve(0)) foreach (var row in g) Console.WriteLine(string.Join(" ", row));
                  else Console.WriteLine("Невозможно заполнить");
                  Console.ReadKey();
              }
          }
      }

implicit-usings:
  passes: all
  files:
    App/App.csproj: <Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>
    App/Program.cs: |
      namespace App;
      internal class Program
      {
          @solve.cs
          static void Main()
          {
              string? name = Console.ReadLine();
              var lines = File.ReadAllLines(name!);
              n = int.Parse(lines[0]);
              g = lines.Skip(1).Take(n).Select(s => s.ToCharArray()).ToArray();
              words = lines.Skip(n + 1).ToList();
              Console.WriteLine(Solve(0) ? string.Join("\n", g.Select(r => new string(r))) : "Решения нет");
          }
      }
