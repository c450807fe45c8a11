with Egg;
package Hen is
end Hen;

with Hen;  --! error depends on itself
package Egg is
end Egg;
